# frozen_string_literal: true

class User < ActiveRecord::Base
  has_many :posts
  has_many :comments, through: :posts
  store_accessor :preferences, :theme
end

class Post < ActiveRecord::Base
  attribute :reading_time, :interval
  belongs_to :user
  has_many :comments, dependent: :destroy
  has_and_belongs_to_many :tags
end

class Comment < ActiveRecord::Base
  belongs_to :post, counter_cache: true
  belongs_to :subject, polymorphic: true, optional: true
end

class Tag < ActiveRecord::Base
end
