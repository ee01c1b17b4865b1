#include "sql/commands/tables/partition_keys.h"

#include "catalog/objects/generated_name.h"
#include "runtime/interrupts.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/erasure.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/constraints.h"
#include "sql/commands/tables/inheritance.h"
#include "sql/commands/tables/partition_indexes.h"
#include "sql/exec/write/foreign_key.h"
#include "sql/exec/write/table_rebuild.h"

namespace pgwisp::ddl {
namespace {

using catalog::KeyTrigger;

void renumber(std::vector<int>& columns, const std::vector<int>& numbers) {
  for (int& column : columns) column = numbers[column];
}

/// It has no triggers yet.
Constraint new_part(Command& command, const Constraint& key) {
  Constraint part = key;
  part.oid = command.catalog.new_oid();
  part.parent = key.oid;
  part.no_inherit = part.is_local = false;
  part.inherited_count = 1;
  part.comment.clear();
  part.references.triggers = {};
  return part;
}

void add_triggers(Command& command, Constraint& key, KeyTrigger::Role first, KeyTrigger::Role second) {
  for (const KeyTrigger::Role role : {first, second}) key.references.triggers[role] = {command.catalog.new_oid()};
}

/// It keeps the key's name unless the holder uses that.
void store_part(Command& command, Oid holder, Constraint& part) {
  const Relation& table = command.catalog.relation(holder);
  if (table.find_constraint(part.name) != nullptr && changes::numbered_key_parts.apply()) {
    const std::string stem = part.name;
    for (int number = 1; !command.catalog.objects().constraint_holders(table.schema, part.name).empty(); ++number) {
      check_interrupts();
      part.name = catalog::join_name(stem, {}, std::to_string(number));
    }
  } else if (table.find_constraint(part.name) != nullptr) {
    std::string columns;
    for (const int column : part.columns) columns.append(columns.empty() ? "" : "_").append(table.column(column).name);
    part.name = choose_name(command, Among::constraints, table.schema, table.name, columns, "fkey");
  }
  store_foreign_key(command, holder, part);
}

void add_referenced_part(Command& command, Oid holder, const Constraint& key, Oid partition_oid) {
  check_stack_depth();
  check_interrupts();
  const Relation& partition = command.catalog.open_relation(partition_oid, LockMode::share_row_exclusive);
  Constraint part = new_part(command, key);
  part.index = part_of_index(command.catalog, key.index, partition);
  if (part.index == oid::none)
    throw SqlError(SqlState::invalid_foreign_key, "the referenced key has no index in partition \"{}\"",
                   partition.name);
  part.references.table = partition_oid;
  renumber(part.references.columns, column_map(command.catalog.relation(key.references.table), partition));
  add_triggers(command, part, KeyTrigger::delete_action, KeyTrigger::update_action);
  store_part(command, holder, part);
  if (changes::numbered_key_parts.apply()) part.name = key.name;
  if (!partition.is_partitioned()) return;
  for (const Oid child : partition.partitioning->in_order()) add_referenced_part(command, holder, part, child);
}

void add_referenced_parts(Command& command, Oid holder, const Constraint& key) {
  const Relation& referenced = command.catalog.relation(key.references.table);
  if (!referenced.is_partitioned()) return;
  for (const Oid partition : referenced.partitioning->in_order()) add_referenced_part(command, holder, key, partition);
}

/// Takes away the parts of a key that are for referenced partitions, and the key itself if it is one of those.
void erase_referenced_parts(Command& command, Oid holder, const Constraint& key) {
  std::vector<catalog::Address> doomed;
  if (!key.references.has_checks()) doomed.push_back({catalog::ObjectClass::constraint, key.oid});
  for (const catalog::HeldConstraint& part : derived_constraints(command.catalog, {holder, key.oid})) {
    if (part.table == holder) doomed.push_back({catalog::ObjectClass::constraint, part.constraint});
  }
  Erasure::run(command, doomed);
}

bool can_stand_for(const Constraint& own, const Constraint& part) {
  const catalog::ForeignKey& left = own.references;
  const catalog::ForeignKey& right = part.references;
  return own.kind == ConstraintKind::foreign_key && own.parent == oid::none &&
         (own.validated || changes::unvalidated_partitioned_keys.apply()) && own.columns == part.columns &&
         own.deferrable == part.deferrable && own.initially_deferred == part.initially_deferred &&
         left.table == right.table && left.columns == right.columns && left.match_full == right.match_full &&
         left.on_update == right.on_update && left.on_delete == right.on_delete;
}

/// From now on the actions of the parent's key reach the partition's rows.
void adopt_foreign_key(Command& command, Oid partition, const Constraint& own, Oid parent_key) {
  command.catalog.lock_relation(own.references.table, LockMode::access_exclusive);
  command.require_idle(command.catalog.relation(own.references.table), "ALTER TABLE");
  erase_referenced_parts(command, partition, own);
  change_constraint(command, partition, own.oid, [&](Constraint& changed) {
    changed.parent = parent_key;
    changed.is_local = false;
    changed.inherited_count = 1;
    changed.references.triggers[KeyTrigger::delete_action] =
        changed.references.triggers[KeyTrigger::update_action] = {};
  });
}

void add_referencing_part(Command& command, const Relation& parent, const Constraint& key, Oid partition_oid) {
  check_stack_depth();
  check_interrupts();
  const Relation& partition = command.catalog.open_relation(partition_oid, LockMode::share_row_exclusive);
  if (partition.kind == RelationKind::foreign_table)
    throw SqlError(SqlState::wrong_object_type, "foreign key constraints are not supported on foreign tables");
  command.require_idle(partition, "ALTER TABLE");
  Constraint part = new_part(command, key);
  const std::vector<int> numbers = column_map(parent, partition);
  renumber(part.columns, numbers);
  renumber(part.references.delete_sets, numbers);
  for (const Constraint& own : partition.constraints) {
    if (!can_stand_for(own, part)) continue;
    if (own.enforced != key.enforced) {
      throw SqlError(SqlState::invalid_object_definition,
                     R"(constraint "{}" enforceability conflicts with constraint "{}" on relation "{}")", key.name,
                     own.name, partition.name);
    }
    if (key.validated && !own.validated) validate_key_parts(command, partition_oid, own.oid);
    return adopt_foreign_key(command, partition_oid, own, key.oid);
  }
  match_key_types(command, partition, part);
  add_triggers(command, part, KeyTrigger::insert_check, KeyTrigger::update_check);
  store_part(command, partition_oid, part);
  if (!partition.is_partitioned()) {
    if (part.validated) validate_foreign_key(command.context, command.catalog.relation(partition_oid), part);
    return;
  }
  // Each level tries the name that the statement began with.
  part.name = key.name;
  for (const Oid child : partition.children) add_referencing_part(command, partition, part, child);
}

void release_referencing_parts(Command& command, Oid partition) {
  for (Constraint key : command.catalog.relation(partition).constraints) {
    if (key.parent == oid::none || !key.references.has_checks()) continue;
    command.catalog.lock_relation(key.references.table, LockMode::share_row_exclusive);
    make_independent(key);
    add_triggers(command, key, KeyTrigger::delete_action, KeyTrigger::update_action);
    change_constraint(command, partition, key.oid, [&](Constraint& changed) { changed = key; });
    add_referenced_parts(command, partition, key);
  }
}

bool is_referenced_part(const Command& command, Oid holder, Oid constraint) {
  const auto* table = command.catalog.find<Relation>(holder);
  const Constraint* key = table != nullptr ? table->find_constraint(constraint) : nullptr;
  return key != nullptr && key->parent != oid::none && key->references.has_actions();
}

void release_referenced_parts(Command& command, Oid partition) {
  for (const auto& [holder, constraint] : command.catalog.relation(partition).referenced_by) {
    if (!is_referenced_part(command, holder, constraint)) continue;
    const Constraint* key =
        command.catalog.open_relation(holder, LockMode::access_exclusive).find_constraint(constraint);
    if (key != nullptr) erase_referenced_parts(command, holder, *key);
  }
}

}  // namespace

std::span<const catalog::PartitionKey> partition_key_of(const Relation& table) {
  if (table.partitioning == nullptr) return {};
  return table.partitioning->keys;
}

void require_unreferenced(Command& command, Oid partition) {
  for (const auto& [holder, constraint] : command.catalog.relation(partition).referenced_by) {
    if (!is_referenced_part(command, holder, constraint)) continue;
    const Relation& table = command.catalog.open_relation(holder, LockMode::share);
    if (const Constraint* key = table.find_constraint(constraint); key != nullptr && key->enforced)
      ForeignKeyEnforcer(command.context, table, *key, command.catalog.relation(partition)).forbid_all_children();
  }
}

void extend_keys_to_partition(Command& command, Oid parent_oid, Oid partition) {
  extend_indexes_to_partition(command, parent_oid, partition);
  const Relation& parent = command.catalog.relation(parent_oid);
  for (const Constraint& key : parent.constraints) {
    if (!key.references.has_checks()) continue;
    if (key.references.table == partition) {
      throw SqlError(SqlState::feature_not_supported,
                     R"(cannot attach table "{}" as a partition because it is referenced by foreign key "{}")",
                     command.catalog.relation(partition).name, key.name);
    }
    command.catalog.lock_relation(key.references.table, LockMode::share_row_exclusive);
    add_referencing_part(command, parent, key, partition);
  }
  for (const auto& [holder, constraint] : command.catalog.relation(parent_oid).referenced_by) {
    if (!command.catalog.relation(holder).find_constraint(constraint)->references.has_actions()) continue;
    const Constraint* key =
        command.catalog.open_relation(holder, LockMode::share_row_exclusive).find_constraint(constraint);
    if (key != nullptr) add_referenced_part(command, holder, *key, partition);
  }
}

void release_keys_of_partition(Command& command, Oid, Oid partition) {
  release_referencing_parts(command, partition);
  require_unreferenced(command, partition);
  release_referenced_parts(command, partition);
  release_indexes_of_partition(command, partition);
}

void extend_foreign_key(Command& command, Oid table_oid, const Constraint& key) {
  add_referenced_parts(command, table_oid, key);
  const Relation& table = command.catalog.relation(table_oid);
  if (!table.is_partitioned()) return;
  for (const Oid partition : table.children) add_referencing_part(command, table, key, partition);
}

void store_foreign_key(Command& command, Oid table, const Constraint& key) {
  command.change<Relation>(key.references.table,
                           [&](Relation& changed) { changed.referenced_by.push_back({table, key.oid}); });
  command.change<Relation>(table, [&](Relation& changed) { changed.constraints.push_back(key); });
}

void make_independent(Constraint& part) {
  part.parent = oid::none;
  part.is_local = true;
  part.inherited_count = 0;
}

void validate_key_parts(Command& command, Oid table, Oid key) {
  std::vector<catalog::HeldConstraint> parts{{table, key}};
  if (changes::unvalidated_partitioned_keys.apply())
    std::ranges::copy(derived_constraints(command.catalog, {table, key}), std::back_inserter(parts));
  for (const auto& [oid, constraint] : parts) {
    const Relation& holder = command.catalog.open_relation(oid, LockMode::share_update_exclusive);
    const Constraint& part = *holder.find_constraint(constraint);
    if (part.validated) continue;
    command.catalog.lock_relation(part.references.table, LockMode::row_share);
    if (!holder.is_partitioned()) validate_foreign_key(command.context, holder, part);
    change_constraint(command, oid, constraint, [](Constraint& changed) { changed.validated = true; });
  }
}

}  // namespace pgwisp::ddl
