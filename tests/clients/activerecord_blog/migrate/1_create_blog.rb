# frozen_string_literal: true

class CreateBlog < ActiveRecord::Migration[6.1]
  def change
    enable_extension 'pgcrypto'
    enable_extension 'citext'
    create_table :users, id: :uuid, comment: 'Those who write' do |t|
      t.citext :email, null: false, index: { unique: true }
      t.string :nick, limit: 20, collation: 'C', comment: 'Shown beside posts'
      t.inet :last_address
      t.jsonb :preferences, default: { theme: 'dark' }, null: false
      t.index 'lower(nick)', name: 'users_by_nick', comment: 'For signing in'
    end
    create_table :articles do |t|
      t.references :user, type: :uuid, null: false, foreign_key: { on_delete: :cascade }
      t.string :headline, null: false, default: "It's new"
      t.string :state, default: 'draft'
      t.string :keywords, array: true, default: []
      t.integer :score, default: -1
      t.decimal :fee, precision: 8, scale: 2, default: 0.5
      t.interval :reading_time
      t.tsrange :featured
      t.bit :flags, limit: 4, default: '0101'
      t.binary :cover
      t.date :due, default: -> { 'CURRENT_DATE' }
      t.integer :lock_version, :comments_count, default: 0, null: false
      t.timestamps default: -> { 'now()' }
      t.index :headline, unique: true, where: "state <> 'draft'"
      t.index :keywords, using: :gin
    end
    create_table(:tags) { |t| t.string :name, index: { opclass: :varchar_pattern_ops } }
  end
end
