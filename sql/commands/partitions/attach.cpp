#include "sql/commands/partitions/keys_and_bounds.h"
#include "sql/commands/partitions/partitions.h"
#include "sql/commands/tables/inheritance.h"
#include "sql/commands/tables/partition_identity.h"
#include "sql/commands/tables/partition_keys.h"
#include "sql/commands/triggers/cloned_triggers.h"
#include "sql/exec/write/table_rebuild.h"
#include "sql/exec/write/violations.h"

namespace pgwisp::ddl {
namespace {

using BoundPtr = std::shared_ptr<const catalog::PartitionBound>;

/// Locks the partition and the tables under it, and gives the first of them with a row outside its bounds; or null.
const Relation* find_stray_rows(Command& command, Oid partition) {
  std::vector<Oid> tables = descendants_of(
      command, command.catalog.open_relation(partition, LockMode::access_exclusive), LockMode::access_exclusive);
  tables.insert(tables.begin(), partition);
  for (const Oid oid : tables) {
    const Relation& table = command.catalog.relation(oid);
    if (!table.is_partitioned() && !fits_partition(command.context, table, command.catalog.relation(partition)))
      return &table;
  }
  return nullptr;
}

/// For a partition that is linked. Its keys are taken from the default partition, which must have no rows with them.
void record_bound(Command& command, Oid parent, Oid partition, const BoundPtr& bound) {
  const Oid fallback = command.catalog.relation(parent).partitioning->default_partition;
  command.change<Relation>(partition, [&](Relation& changed) { changed.partition_bound = bound; });
  command.change<Relation>(parent, [&](Relation& changed) {
    auto level = std::make_shared<catalog::Partitioning>(*changed.partitioning);
    level->add(partition, bound);
    changed.partitioning = std::move(level);
  });
  if (const Relation* table = fallback != oid::none ? find_stray_rows(command, fallback) : nullptr) {
    const SqlError error(SqlState::check_violation,
                         "updated partition constraint for default partition \"{}\" would be violated by some row",
                         table->name);
    throw about_table(error, command.context, *table);
  }
}

void require_attachable(Command& command, const Relation& parent, const Relation& table) {
  const auto refusal = [](std::string_view what) {
    return SqlError(SqlState::wrong_object_type, "cannot attach {}", what);
  };
  if (!table.is_table() && table.kind != RelationKind::foreign_table) {
    throw SqlError(SqlState::wrong_object_type, "ALTER action ATTACH PARTITION cannot be performed on relation \"{}\"",
                   table.name);
  }
  if (table.is_partition) throw SqlError(SqlState::wrong_object_type, "\"{}\" is already a partition", table.name);
  if (table.of_type != oid::none) throw refusal("a typed table as partition");
  if (!table.parents.empty()) throw refusal("inheritance child as partition");
  if (!table.children.empty() && !table.is_partitioned()) throw refusal("inheritance parent as partition");
  if (parent.oid == table.oid || inherits_from(command.catalog, parent, table.oid)) {
    throw SqlError(SqlState::duplicate_table, "circular inheritance not allowed")
        .detail(R"("{}" is already a child of "{}".)", parent.name, table.name);
  }
  if (table.is_temporary() && !parent.is_temporary())
    throw refusal(fmt::format("a temporary relation as partition of permanent relation \"{}\"", parent.name));
  if (parent.is_temporary() && !table.is_temporary())
    throw refusal(fmt::format("a permanent relation as partition of temporary relation \"{}\"", parent.name));
  if (!parent.is_temporary()) return;
  if (parent.schema != command.catalog.temporary_schema())
    throw refusal("as partition of temporary relation of another session");
  if (table.schema != parent.schema) throw refusal("temporary relation of another session as partition");
}

}  // namespace

void require_partitioned(const Relation& table) {
  if (table.partitioning == nullptr)
    throw SqlError(SqlState::invalid_object_definition, "table \"{}\" is not partitioned", table.name);
}

void complete_partitioning(Command& command, Oid table, const ast::CreateTable& statement) {
  if (statement.partition_by != nullptr) {
    const auto level = bind_partitioning(command, command.catalog.relation(table), *statement.partition_by);
    command.change<Relation>(table, [&](Relation& changed) { changed.partitioning = level; });
  }
  if (!statement.is_partition) return;
  const Relation& parent = command.catalog.relation(command.catalog.relation(table).partition_parent());
  const BoundPtr bound = bind_partition_bound(command, parent, *statement.partition_bound);
  require_free_bound(command, parent, *bound, statement.name.name);
  record_bound(command, parent.oid, table, bound);
  follow_parent_identity(command, table);
  clone_triggers(command, parent.oid, table);
}

void attach_partition(Command& command, Oid parent_oid, const ast::AlterAction& action) {
  const Relation& parent = command.catalog.relation(parent_oid);
  require_partitioned(parent);
  if (action.partition_bound == nullptr)
    throw SqlError(SqlState::invalid_object_definition, "\"{}\" is not a partitioned index", parent.name);
  const BoundPtr bound = bind_partition_bound(command, parent, *action.partition_bound);
  command.catalog.lock_relation(parent.partitioning->default_partition, LockMode::access_exclusive);
  const Relation& table = *command.open_owned(action.partition, LockMode::access_exclusive);
  require_attachable(command, parent, table);
  command.require_idle(table, "ALTER TABLE");
  descendants_of(command, table, LockMode::access_exclusive);
  refuse_row_transitions(table, "a partition");
  link_child(command, parent_oid, table.oid, true);
  require_free_bound(command, parent, *bound, table.name);
  record_bound(command, parent_oid, table.oid, bound);
  if (const Relation* stray = find_stray_rows(command, table.oid)) {
    const SqlError error(SqlState::check_violation, "partition constraint of relation \"{}\" is violated by some row",
                         stray->name);
    throw about_table(error, command.context, *stray);
  }
  follow_parent_identity(command, table.oid);
  clone_triggers(command, parent_oid, table.oid);
  extend_keys_to_partition(command, parent_oid, table.oid);
}

}  // namespace pgwisp::ddl
