#include "sql/commands/statements.h"
#include "sql/commands/tables/indexes.h"
#include "sql/commands/tables/inheritance.h"
#include "sql/commands/tables/maintenance.h"
#include "sql/context/statement_context.h"
#include "sql/exec/write/distance_index.h"
#include "sql/statements/transaction_control.h"

/// REINDEX. Indexes here neither bloat nor decay, so only an invalid one is really built.
namespace pgwisp::ddl {
namespace {

/// Locks a table as rebuilding its indexes would. Concurrently, that waits twice for writers and twice for readers.
void lock_for_reindex(Command& command, Oid table, bool concurrently) {
  command.catalog.lock_relation(table, concurrently ? LockMode::share_update_exclusive : LockMode::share);
  if (!concurrently) return;
  const auto tag = storage::LockTag::relation(command.catalog.database().oid, table);
  for (const LockMode mode : {LockMode::share, LockMode::share, LockMode::access_exclusive, LockMode::access_exclusive})
    command.context.transaction().locks().await_holders(tag, mode);
}

void reindex(Command& command, const Relation& index, bool concurrently) {
  if (concurrently && index.index.is_exclusion())
    throw SqlError(SqlState::feature_not_supported,
                   "concurrent index creation for exclusion constraints is not supported");
  if (!index.index.valid && concurrently) lock_concurrently(command, index.index.table, LockMode::share);
  const Oid oid = index.oid;
  command.change<Relation>(oid, [&](Relation& changed) {
    if (!changed.index.valid || changed.index.has_been_suspended) {
      const catalog::StoreId old_store = changed.store;
      // Queries take no lock on the index whose store goes.
      if (old_store != 0) command.catalog.lock_relation(changed.index.table, LockMode::access_exclusive);
      fill_index(command, command.catalog.relation(changed.index.table), changed);
      if (old_store != 0) command.context.transaction().drop(old_store);
    } else {
      check_distance_index(command.context, command.catalog.relation(changed.index.table), changed);
    }
    changed.file = command.catalog.new_oid();
  });
  if (command.events != nullptr) command.note_made(oid);
}

void reindex_table(Command& command, const Relation& table, bool concurrently) {
  for (const Oid oid : table.indexes) {
    const Relation& index = command.catalog.relation(oid);
    if ((index.index.valid && !index.index.is_exclusion()) || !concurrently) {
      reindex(command, index, concurrently);
      continue;
    }
    command.notify(
        {SqlState::feature_not_supported, R"(cannot reindex {} index "{}.{}" concurrently, skipping)",
         index.index.valid ? "exclusion constraint" : "invalid", command.catalog.schema_name(index.schema), index.name},
        Severity::warning);
  }
}

/// Each partition of a table or of an index, in a transaction of its own.
void reindex_partitions(Command& command, const Relation& whole, bool concurrently) {
  command.context.require_no_transaction_block(whole.is_index() ? "REINDEX INDEX" : "REINDEX TABLE");
  for (const Oid oid : descendants_of(command, whole, LockMode::access_share)) {
    const auto* part = command.catalog.find<Relation>(oid);
    if (part == nullptr || part->is_partitioned()) continue;
    lock_for_reindex(command, part->is_index() ? part->index.table : oid, concurrently);
    part = command.catalog.find<Relation>(oid);
    if (part != nullptr) (part->is_index() ? reindex : reindex_table)(command, *part, concurrently);
    command.control->commit_step();
  }
}

/// The tables of a schema, or of all schemas, each in a transaction of its own.
void reindex_each(Command& command, Oid schema, bool concurrently) {
  std::vector<Oid> tables;
  for (const Relation* relation : command.catalog.objects().all<Relation>()) {
    const bool has_rows = relation->kind == RelationKind::table || relation->kind == RelationKind::materialized_view;
    if (has_rows && !relation->is_temporary() && (schema == oid::none || relation->schema == schema))
      tables.push_back(relation->oid);
  }
  for (const Oid oid : tables) {
    lock_for_reindex(command, oid, concurrently);
    if (const auto* table = command.catalog.find<Relation>(oid)) reindex_table(command, *table, concurrently);
    command.control->commit_step();
  }
}

}  // namespace

void run(const ast::Reindex& statement, Command& command) {
  const ast::ObjectName& target = statement.target;
  if (statement.concurrently) command.context.require_no_transaction_block("REINDEX CONCURRENTLY");
  if (target.type == ast::ObjectType::schema) {
    command.context.require_no_transaction_block("REINDEX SCHEMA");
    const catalog::Schema& schema = command.catalog.named_schema({.schema = target.name.name});
    require_right_to_maintain_all(command.catalog, schema);
    return reindex_each(command, schema.oid, statement.concurrently);
  }
  if (target.type == ast::ObjectType::database) {
    command.context.require_no_transaction_block(statement.only_system ? "REINDEX SYSTEM" : "REINDEX DATABASE");
    if (statement.only_system && statement.concurrently)
      throw SqlError(SqlState::feature_not_supported, "cannot reindex system catalogs concurrently");
    if (!target.name.name.empty() && target.name.name != command.catalog.database().name)
      throw SqlError(SqlState::feature_not_supported, "can only reindex the currently open database");
    require_right_to_maintain_all(command.catalog, command.catalog.database());
    if (statement.only_system && statement.concurrently)
      throw SqlError(SqlState::feature_not_supported, "cannot reindex system catalogs concurrently");
    if (statement.only_system) return;
    return reindex_each(command, oid::none, statement.concurrently);
  }
  const Relation* unlocked = command.catalog.find_relation(name_of(target.name));
  if (unlocked != nullptr) {
    require_right_to_maintain(command.catalog, *unlocked);
    if (statement.concurrently && unlocked->is_system() && unlocked->kind == RelationKind::table)
      throw SqlError(SqlState::feature_not_supported, "cannot reindex system catalogs concurrently");
    lock_for_reindex(command, unlocked->is_index() ? unlocked->index.table : unlocked->oid, statement.concurrently);
  }
  const Relation& relation = command.catalog.open_relation(
      name_of(target.name), statement.concurrently ? LockMode::share_update_exclusive : LockMode::share);
  if (target.type == ast::ObjectType::index && !relation.is_index()) throw wrong_kind(relation, "an index");
  if (target.type == ast::ObjectType::table && !relation.is_table() && relation.kind != RelationKind::materialized_view)
    throw wrong_kind(relation, "a table or materialized view");
  require_right_to_maintain(command.catalog, relation);
  if (relation.is_partitioned()) return reindex_partitions(command, relation, statement.concurrently);
  (relation.is_index() ? reindex : reindex_table)(command, relation, statement.concurrently);
}

}  // namespace pgwisp::ddl
