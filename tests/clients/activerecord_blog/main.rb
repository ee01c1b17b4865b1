# frozen_string_literal: true

# A blog in ActiveRecord: migrations both ways, schema.rb and structure.sql, fixtures and queries.
require 'active_record'
require 'active_record/fixtures'
require 'tempfile'
require_relative 'models'
require_relative 'queries'

TASKS = ActiveRecord::Tasks::DatabaseTasks
DEVELOPMENT = { adapter: 'postgresql', database: ENV.fetch('PGDATABASE'), encoding: 'unicode' }.freeze
TEST = DEVELOPMENT.merge(database: "#{DEVELOPMENT[:database]}_test").freeze

def connection = ActiveRecord::Base.connection

def schema = ActiveRecord::SchemaDumper.dump(connection, StringIO.new).string

def migrate(version = nil)
  ActiveRecord::MigrationContext.new(File.join(__dir__, 'migrate'), connection.schema_migration).migrate(version)
  puts schema
end

# Prepares a test database as Rails does, and gives its schema.
def schema_of_test_database
  TASKS.purge(TEST)
  yield
  schema
ensure
  TASKS.drop(TEST)
  ActiveRecord::Base.establish_connection(DEVELOPMENT)
end

ActiveRecord::Migration.verbose = false
ActiveRecord::Base.establish_connection(DEVELOPMENT)
[1, nil, 1, 0, nil].each { |version| migrate(version) }

ActiveRecord::FixtureSet.create_fixtures(File.join(__dir__, 'fixtures'), %w[comments posts tags users])
Queries.run
connection.truncate_tables(*connection.tables)
p Post.count

Tempfile.create('schema') do |file|
  File.write(file, schema)
  puts(schema_of_test_database { load file.path })
  TASKS.structure_dump(DEVELOPMENT, file.path)
  puts(schema_of_test_database { TASKS.structure_load(TEST, file.path) })
end
puts 'finished'
