# frozen_string_literal: true

# Prints what ActiveRecord answers to the blog's queries and writes.
module Queries
  ERROR_FIELDS = %w[SQLSTATE MESSAGE_PRIMARY MESSAGE_DETAIL TABLE_NAME COLUMN_NAME CONSTRAINT_NAME].freeze

  module_function

  def run
    read
    write
    violate
    verify_foreign_keys
    contend
    outlive_a_schema_change
  end

  def welcome = Post.find_by!(title: 'Welcome')

  def show_error(&)
    Post.transaction(requires_new: true, &)
    raise 'it should have failed'
  rescue ActiveRecord::StatementInvalid => e
    p [e.class, *ERROR_FIELDS.map { |name| e.cause.result.error_field(PG.const_get("PG_DIAG_#{name}")) }]
  end

  def read
    Post.order(:title).each { |post| p post.attributes }
    p User.find_by!(email: 'EDITOR@example.com').attributes
    p(User.eager_load(posts: :tags).order(:email).limit(2).map { |user| user.posts.flat_map(&:tags).map(&:name).sort })
    p Post.joins(:tags).group('tags.name').order('tags.name').average(:score)
    p User.left_joins(:comments).group(:email).having('count(comments.id) = ?', 0).count
    p Post.where.missing(:comments).pluck(:title), Comment.first.subject.title
    p Post.where('keywords @> ARRAY[?]::varchar[]', ['a, b']).or(Post.where(score: ..0)).order(:due).pluck(:title)
    p User.where('preferences -> :key ? :day', key: 'digest', day: 'fri').map(&:theme)
    p Post.where(user: User.where("last_address << '192.0.2.0/24'")).sum(:fee), Post.maximum(:created_at)
    p Post.all.cache_key_with_version if Post.exists?(created_at: Time.utc(2024)...Time.utc(2025))
  end

  def write
    post = User.create!(email: 'new@example.com').posts.create!(
      title: 'Bytes', cover: "\0\xFF".b, featured: Time.utc(2024)...Time.utc(2025), reading_time: 1.day + 3.seconds
    )
    post.comments.create!(body: 'First')
    p post.reload.slice(:id, :cover, :featured, :reading_time, :comments_count, :lock_version)
    p Tag.insert_all(Array.new(1200) { |number| { name: "tag #{number}" } }).rows.last
    guest = { email: 'GUEST@example.com', nick: 'Guest' }
    p User.upsert_all([guest], unique_by: :email, returning: %w[email nick]).rows
    p User.insert_all([{ email: 'new@example.com' }]).rows
    p Tag.where('name LIKE ?', 'tag 1%').in_batches(of: 100).map(&:delete_all)
    p Post.joins(:user).where(users: { nick: 'Guest' }).update_all('score = score + 2')
    p post.destroy.destroyed?, Comment.count
  end

  def violate
    Post.transaction do
      welcome.increment!(:score)
      show_error { User.create!(email: 'editor@EXAMPLE.com') }
      show_error { User.find_by!(nick: 'Editor').update!(email: nil) }
      show_error { User.create!(email: 'long@example.com', nick: 'x' * 21) }
      show_error { welcome.update_columns(state: 'hidden') }
      show_error { welcome.update!(fee: 10**7) }
      show_error { welcome.delete }
    end
    p welcome.score
  end

  # Fixtures load with the keys switched off, so later versions of Rails check them in this way afterwards.
  def verify_foreign_keys
    show_error do
      Post.connection.disable_referential_integrity { Comment.update_all(post_id: 0) }
      Post.connection.execute(<<~SQL)
        DO $$ DECLARE key record; BEGIN
          FOR key IN SELECT oid, conname, conrelid::regclass AS holder FROM pg_constraint WHERE contype = 'f' LOOP
            UPDATE pg_constraint SET convalidated = false WHERE oid = key.oid;
            EXECUTE format('ALTER TABLE %s VALIDATE CONSTRAINT %I', key.holder, key.conname);
          END LOOP;
        END $$
      SQL
    end
  end

  def contend
    welcome.with_lock do
      Thread.new do
        Post.connection_pool.with_connection do |connection|
          p Post.lock('FOR UPDATE SKIP LOCKED').pluck(:title)
          show_error { Post.lock('FOR UPDATE NOWAIT').load }
          show_error { connection.execute("SET LOCAL lock_timeout = '10ms'") && Post.update_all(score: 0) }
        end
      end.join
    end
  end

  # Outside a transaction the adapter prepares a stale statement again; inside one it can only report it.
  def outlive_a_schema_change
    find = -> { Tag.connection.exec_query('SELECT * FROM tags WHERE name = $1', nil, [[nil, 'SQL']], prepare: true) }
    find.call
    Tag.connection.execute('ALTER TABLE tags ADD colour text')
    p find.call.columns
    Tag.connection.execute('ALTER TABLE tags DROP colour')
    Tag.transaction { find.call }
    raise 'it should have failed'
  rescue ActiveRecord::PreparedStatementCacheExpired
    p find.call.columns
  end
end
