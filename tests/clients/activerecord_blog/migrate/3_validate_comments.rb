# frozen_string_literal: true

class ValidateComments < ActiveRecord::Migration[6.1]
  disable_ddl_transaction!

  def change
    up_only { validate_foreign_key :comments, :posts }
    add_index :comments, :body, using: :hash, algorithm: :concurrently
  end
end
