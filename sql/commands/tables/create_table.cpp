#include "sql/commands/tables/create_table.h"

#include "catalog/cluster/connection.h"
#include "catalog/objects/changes.h"
#include "sql/commands/external/foreign_tables.h"
#include "sql/commands/naming.h"
#include "sql/commands/partitions/partitions.h"
#include "sql/commands/statements.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/checks.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/constraints.h"
#include "sql/commands/tables/inherited_columns.h"
#include "sql/commands/tables/partition_keys.h"
#include "sql/commands/tables/storage_options.h"
#include "sql/commands/tables/typed_tables.h"
#include "storage/transaction.h"

namespace pgwisp::ddl {
namespace {

void apply_on_commit(Command& command, Relation& table, ast::NewTable::OnCommit action) {
  if (action == ast::NewTable::unspecified) return;
  if (!table.is_temporary())
    throw SqlError(SqlState::invalid_table_definition, "ON COMMIT can only be used on temporary tables");
  if (action == ast::NewTable::preserve_rows) return;
  table.on_commit = action == ast::NewTable::drop ? catalog::OnCommit::drop : catalog::OnCommit::delete_rows;
  command.catalog.connection().has_commit_actions = true;
}

/// Saves the primary key a scan and a change of the table.
void mark_primary_key_columns(Relation& table, const std::vector<const ast::Constraint*>& constraints) {
  for (const ast::Constraint* constraint : constraints) {
    if (constraint->form != ast::Constraint::primary_key) continue;
    for (const std::string_view name : constraint->columns) {
      if (const int number = table.find_column(name); number != 0) table.column(number).not_null = true;
    }
  }
}

void describe_partitioned_table(Relation& table, const ast::CreateTable& statement) {
  if (statement.name.persistence == syntax::RelationName::unlogged && !changes::unlogged_partitioned_tables.apply())
    throw SqlError(SqlState::feature_not_supported, "partitioned tables cannot be unlogged");
  if (statement.names_access_method && !changes::partitioned_access_methods.apply()) {
    throw SqlError(SqlState::feature_not_supported,
                   "specifying a table access method is not supported on a partitioned table")
        .hint("{}", changes::partitioned_access_methods.hint());
  }
  table.names_access_method = statement.names_access_method;
}

/// The NOT NULL constraints that the elements ask for, in their order.
std::vector<NotNull> written_not_nulls(const Relation& table, const ast::CreateTable& statement,
                                       const std::vector<LikeClause>& likes) {
  std::vector<NotNull> list;
  auto like = likes.begin();
  for (const ast::CreateTable::Element& element : statement.elements) {
    if (const auto* column = std::get_if<ast::ColumnDefinition>(&element)) {
      list_not_null(table, *column, list);
    } else if (const auto* constraint = std::get_if<ast::Constraint>(&element)) {
      list_not_null(table, *constraint, list);
    } else {
      like++->list_not_nulls(list);
    }
  }
  return list;
}

/// Its name is not claimed yet.
std::shared_ptr<Relation> begin_table(Command& command, const ast::NewTable& statement, RelationKind kind, Oid schema) {
  std::shared_ptr<Relation> table = make_relation(command, kind, schema, statement.name.name,
                                                  statement.name.persistence == syntax::RelationName::unlogged);
  apply_on_commit(command, *table, statement.on_commit);
  set_storage_options(*table, statement.options);
  if (!table->is_partitioned()) table->store = command.context.transaction().create_table();
  return table;
}

}  // namespace

std::shared_ptr<Relation> make_table(Command& command, const ast::NewTable& statement, RelationKind kind) {
  const Oid schema = relation_schema(command, statement.name);
  if (!claim_relation_name(command, kind, schema, statement.name.name, statement.if_not_exists)) return nullptr;
  return begin_table(command, statement, kind, schema);
}

void run(const ast::CreateTable& statement, Command& command) {
  const RelationKind kind = !statement.server.empty()           ? RelationKind::foreign_table
                            : statement.partition_by != nullptr ? RelationKind::partitioned_table
                                                                : RelationKind::table;
  // What is wrong with a child's columns is reported before its name is found to be taken.
  const bool claims_late = !statement.if_not_exists && !statement.parents.empty();
  const std::shared_ptr<Relation> table =
      claims_late ? begin_table(command, statement, kind, relation_schema(command, statement.name))
                  : make_table(command, statement, kind);
  if (!table) return;
  if (table->is_partitioned()) describe_partitioned_table(*table, statement);
  if (table->is_foreign()) describe_foreign_table(command, *table, statement);
  // The columns of these are given, and the statement only adds options to them.
  const bool takes_options = statement.of_type != nullptr || statement.is_partition;
  std::vector<const ast::ColumnDefinition*> columns;
  std::vector<const ast::Constraint*> constraints;
  std::vector<LikeClause> likes;
  if (statement.of_type != nullptr) copy_type_columns(command, *table, *statement.of_type);
  for (const ast::CreateTable::Element& element : statement.elements) {
    if (const auto* column = std::get_if<ast::ColumnDefinition>(&element)) {
      if (!takes_options) {
        append_column(command, *table, describe_column(command, *table, *column));
      } else if (std::ranges::count(columns, column->name, &ast::ColumnDefinition::name) != 0) {
        throw SqlError(SqlState::duplicate_column, "column \"{}\" specified more than once", column->name);
      }
      columns.push_back(column);
      for (const ast::Constraint& constraint : column->constraints) constraints.push_back(&constraint);
    } else if (const auto* like = std::get_if<ast::Like>(&element)) {
      likes.emplace_back(command, *like, *table).copy_columns(*table);
    } else {
      constraints.push_back(&std::get<ast::Constraint>(element));
    }
  }
  const bool names_not_nulls = changes::named_not_null.apply();
  std::vector<NotNull> not_nulls =
      names_not_nulls ? written_not_nulls(*table, statement, likes) : std::vector<NotNull>();
  Inheritance inheritance(command, statement);
  inheritance.merge(*table);
  if (takes_options) {
    for (const ast::ColumnDefinition* column : columns) apply_column_options(*table, *column);
  }
  if (claims_late) claim_relation_name(command, kind, table->schema, table->name);
  mark_primary_key_columns(*table, constraints);
  command.catalog.put(table);

  command.change<Relation>(table->oid, [&](Relation& changed) {
    for (const ast::ColumnDefinition* column : columns)
      complete_column(command, changed, changed.find_column(column->name), *column);
    for (LikeClause& like : likes) like.copy_defaults(changed);
    inheritance.add_defaults(changed);
  });
  inheritance.link(table->oid);
  complete_partitioning(command, table->oid, statement);
  if (statement.is_partition)
    extend_keys_to_partition(command, command.catalog.relation(table->oid).partition_parent(), table->oid);
  if (table->is_foreign()) require_only_checks(constraints);
  add_checks(command, table->oid, constraints, Adding::to_new_table);
  if (names_not_nulls) create_not_nulls(command, table->oid, std::move(not_nulls), constraints);
  add_keys(command, table->oid, constraints, Adding::to_new_table, [&] {
    for (const LikeClause& like : likes) like.copy_constraints(table->oid);
  });
}

}  // namespace pgwisp::ddl
