# frozen_string_literal: true

class ReworkArticles < ActiveRecord::Migration[6.1]
  def change
    rename_table :articles, :posts
    rename_column :posts, :headline, :title
    change_column_default :posts, :score, from: -1, to: 0
    change_column_null :posts, :score, false, 0
    change_column_comment :posts, :fee, from: nil, to: 'In euros'
    reversible do |direction|
      direction.up { change_column :posts, :state, :text, default: 'draft' }
      direction.down { change_column :posts, :state, :string, default: 'draft' }
    end
    add_check_constraint :posts, "char_length(title) > 1 AND state IN ('draft', 'public')", name: 'presentable'
    add_index :posts, %i[user_id created_at], order: { created_at: 'DESC NULLS LAST' }
    create_join_table(:posts, :tags) { |t| t.index %i[post_id tag_id], unique: true }
    create_table :comments do |t|
      t.references :post, null: false
      t.references :subject, polymorphic: true
      t.text :body
    end
    add_foreign_key :comments, :posts, validate: false
  end
end
