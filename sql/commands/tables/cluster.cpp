#include "sql/commands/tables/cluster.h"

#include "sql/commands/statements.h"
#include "sql/commands/stored_expressions.h"
#include "sql/commands/tables/inheritance.h"
#include "sql/commands/tables/maintenance.h"
#include "sql/commands/tables/query_tables.h"
#include "sql/commands/tables/rewrites.h"
#include "storage/transaction.h"
#include "types/index_method.h"

namespace pgwisp::ddl {
namespace {

const Relation* clustered_index(const Command& command, const Relation& table) {
  for (const Oid oid : table.indexes) {
    if (const Relation& index = command.catalog.relation(oid); index.index.clustered) return &index;
  }
  return nullptr;
}

/// Every stored column of the table, in the order of the index.
bound::Query rows_in_order(const Relation& table, const catalog::IndexDefinition& index) {
  bound::Query query{.sources = {{.what = bound::RelationSource{.relation = table.oid, .only = true}}},
                     .from = {{.source = 0}}};
  for (int number = 1; number <= table.column_count(); ++number) {
    const Column& column = table.column(number);
    query.sources[0].columns.push_back({column.name, column.type});
    query.targets.push_back({column.name, column.dropped || column.is_virtual
                                              ? bound::make_constant(Datum::null(), {oid::int4})
                                              : column_reference(table, number)});
  }
  for (const catalog::IndexKey& key : index.keys) {
    const bound::ValueType type{key.expr->type.oid, key.expr->type.typmod, key.collation};
    query.order_by.push_back({bound::make_expr(bound::Collate{}, type, {key.expr}), key.order});
  }
  return query;
}

void reorder(Command& command, const Relation& table, const Relation& index) {
  command.require_idle(table, "CLUSTER");
  if (!table.populated) return;
  const RestrictedOperation as_owner(table.owner, command.context);
  show_rewrite(command, table.oid);
  if (!index_method(index.index.method).can_order) return;
  const catalog::StoreId rows = command.context.transaction().create_table();
  fill(command, rows, rows_in_order(table, index.index), true);
  replace_rows(command, table.oid, rows, Uniqueness::assumed);
}

void reorder_partitions(Command& command, const Relation& index) {
  command.context.require_no_transaction_block("CLUSTER");
  catalog::Transaction& catalog = command.catalog;
  for (const Oid oid : descendants_of(command, index, LockMode::access_share)) {
    const Relation& table = catalog.open_relation(catalog.relation(oid).index.table, LockMode::access_exclusive);
    if (table.is_partitioned() || !may_maintain(catalog, table)) continue;
    reorder(command, table, catalog.relation(oid));
    mark_index(command, table.oid, oid, &catalog::IndexDefinition::clustered);
  }
}

void reorder_all(Command& command) {
  command.context.require_no_transaction_block("CLUSTER");
  catalog::Transaction& catalog = command.catalog;
  std::vector<Oid> tables;
  for (const Relation* index : catalog.objects().all<Relation>()) {
    const bool is_in_reach = !index->is_temporary() || index->schema == catalog.temporary_schema();
    if (index->index.clustered && is_in_reach && may_maintain(catalog, *index)) tables.push_back(index->index.table);
  }
  for (const Oid oid : tables) {
    catalog.lock_relation(oid, LockMode::access_exclusive);
    const auto* table = catalog.find<Relation>(oid);
    if (const Relation* index = table != nullptr ? clustered_index(command, *table) : nullptr)
      reorder(command, *table, *index);
  }
}

}  // namespace

const Relation& index_of_table(const Command& command, const Relation& table, std::string_view name) {
  const Object* index = command.catalog.find(ObjectKind::relation, table.schema, name);
  if (index == nullptr)
    throw SqlError(SqlState::undefined_object, "index \"{}\" for table \"{}\" does not exist", name, table.name);
  if (index->as<Relation>()->index.table != table.oid)
    throw wrong_kind(*index, fmt::format("an index for table \"{}\"", table.name));
  return *index->as<Relation>();
}

void mark_index(Command& command, Oid table, Oid marked, bool catalog::IndexDefinition::* flag) {
  for (const Oid index : command.catalog.relation(table).indexes)
    command.change<Relation>(index, [&](Relation& changed) { changed.index.*flag = index == marked; });
}

void require_clusterable(const Relation& index) {
  if (!index_method(index.index.method).can_cluster) {
    throw SqlError(SqlState::feature_not_supported,
                   "cannot cluster on index \"{}\" because access method does not support clustering", index.name);
  }
  if (index.index.predicate)
    throw SqlError(SqlState::feature_not_supported, "cannot cluster on partial index \"{}\"", index.name);
  if (!index.index.valid)
    throw SqlError(SqlState::feature_not_supported, "cannot cluster on invalid index \"{}\"", index.name);
}

void run(const ast::Cluster& statement, Command& command) {
  if (statement.table.name.empty()) return reorder_all(command);
  const Relation& table = open_maintained(command, statement.table, LockMode::access_exclusive);
  if (!table.is_table() && table.kind != RelationKind::materialized_view)
    throw wrong_kind(table, "a table or materialized view");
  const Relation* index =
      statement.index.empty() ? clustered_index(command, table) : &index_of_table(command, table, statement.index);
  if (index == nullptr)
    throw SqlError(SqlState::undefined_object, "there is no previously clustered index for table \"{}\"", table.name);
  require_clusterable(*index);
  if (table.is_partitioned()) return reorder_partitions(command, *index);
  reorder(command, table, *index);
  mark_index(command, table.oid, index->oid, &catalog::IndexDefinition::clustered);
}

}  // namespace pgwisp::ddl
