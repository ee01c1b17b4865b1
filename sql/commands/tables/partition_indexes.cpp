#include "sql/commands/tables/partition_indexes.h"

#include "catalog/objects/operator.h"
#include "runtime/interrupts.h"
#include "sql/commands/tables/changes.h"
#include "sql/commands/tables/constraints.h"
#include "sql/commands/tables/inheritance.h"
#include "sql/commands/tables/partition_keys.h"

namespace pgwisp::ddl {
namespace {

using catalog::IndexDefinition;
using catalog::IndexKey;

bool is_same_or_absent(const bound::ExprPtr& left, const bound::ExprPtr& right) {
  return left && right ? bound::equal(*left, *right) : left == right;
}

/// The directions of the keys do not count.
bool are_alike(const IndexDefinition& left, const IndexDefinition& right) {
  const auto is_same_key = [](const IndexKey& one, const IndexKey& other) {
    return one.collation == other.collation && one.operator_class == other.operator_class &&
           one.exclusion_operator == other.exclusion_operator && bound::equal(*one.expr, *other.expr);
  };
  return (!left.is_exclusion() || changes::exclusions_become_parts.apply()) &&
         left.without_overlaps == right.without_overlaps && left.method == right.method &&
         left.unique == right.unique && left.nulls_not_distinct == right.nulls_not_distinct &&
         left.included_columns == right.included_columns && std::ranges::equal(left.keys, right.keys, is_same_key) &&
         is_same_or_absent(left.predicate, right.predicate);
}

NewIndex part_for(const Command& command, const Relation& index, const Relation& partition) {
  return copy_of_index(index, column_map(command.catalog.relation(index.index.table), partition));
}

void adopt_part(Command& command, const Relation& index, Oid part_oid, bool is_copy) {
  record_link(command, index.oid, part_oid, true);
  if (index.index.constraint == oid::none) return;
  const IndexDefinition& part = command.catalog.relation(part_oid).index;
  change_constraint(command, part.table, part.constraint, [&](Constraint& changed) {
    changed.parent = index.index.constraint;
    changed.is_local = false;
    changed.inherited_count = 1;
    if (is_copy) changed.no_inherit = false;
  });
}

/// A new index takes any part that fits. A new partition's must be valid, and a primary key just if the whole is one.
enum class Fit : std::uint8_t { any, exact };

/// Whether the part is valid.
bool add_part(Command& command, const Relation& index, const Relation& partition, Fit fit) {
  check_stack_depth();
  check_interrupts();
  if (partition.kind == RelationKind::foreign_table) {
    if (!index.index.can_arbitrate()) return true;
    throw SqlError(SqlState::wrong_object_type,
                   "a table with a unique index cannot have foreign table \"{}\" as a partition", partition.name);
  }
  NewIndex wanted = part_for(command, index, partition);
  for (const Oid oid : partition.indexes) {
    const Relation& candidate = command.catalog.relation(oid);
    const IndexDefinition& own = candidate.index;
    if (candidate.is_partition || !are_alike(own, wanted.definition) ||
        (wanted.is_constraint && own.constraint == oid::none))
      continue;
    if (fit == Fit::exact && (!own.valid || (wanted.is_constraint && own.primary != index.index.primary))) continue;
    adopt_part(command, index, oid, false);
    return own.valid;
  }
  const Oid made = create_index(command, partition.oid, std::move(wanted));
  adopt_part(command, index, made, true);
  return command.catalog.relation(made).index.valid;
}

void validate_if_whole(Command& command, Oid oid) {
  while (oid != oid::none) {
    const Relation& index = command.catalog.open_relation(oid, LockMode::access_exclusive);
    const auto is_valid = [&](Oid part) { return command.catalog.relation(part).index.valid; };
    if (index.index.valid || index.children.size() < command.catalog.relation(index.index.table).children.size() ||
        !std::ranges::all_of(index.children, is_valid))
      return;
    command.change<Relation>(oid, [](Relation& changed) { changed.index.valid = true; });
    oid = index.partition_parent();
  }
}

}  // namespace

void require_partition_key_among(const Command& command, const Relation& table, const NewIndex& index) {
  if (!index.definition.can_arbitrate()) return;
  const bool is_unique = index.definition.unique || index.definition.without_overlaps;
  const std::string_view kind = index.definition.primary ? "PRIMARY KEY" : is_unique ? "UNIQUE" : "EXCLUDE";
  for (const IndexKey& key : partition_key_of(table)) {
    if (key.column == 0) {
      throw SqlError(SqlState::feature_not_supported, "unsupported {} constraint with partition key definition", kind)
          .detail("{} constraints cannot be used when partition keys include expressions.", kind);
    }
    const auto is_it = [&](const IndexKey& own) { return own.column == key.column && own.collation == key.collation; };
    if (const auto found = std::ranges::find_if(index.definition.keys, is_it); found != index.definition.keys.end()) {
      if (found->exclusion_operator == oid::none) continue;
      const auto* test = &command.catalog.get<catalog::Operator>(found->exclusion_operator);
      if (test->merges || test->hashes) continue;
      throw SqlError(SqlState::feature_not_supported,
                     R"(cannot match partition key to index on column "{}" using non-equal operator "{}")",
                     table.column(key.column).name, test->name);
    }
    throw SqlError(SqlState::feature_not_supported,
                   "unique constraint on partitioned table must include all partitioning columns")
        .detail(R"({} constraint on table "{}" lacks column "{}" which is part of the partition key.)", kind,
                table.name, table.column(key.column).name);
  }
}

void extend_index_to_partitions(Command& command, Oid oid) {
  const Relation& index = command.catalog.relation(oid);
  bool is_valid = true;
  for (const Oid child : command.catalog.relation(index.index.table).children) {
    const Relation& partition = command.catalog.open_relation(child, LockMode::share);
    command.require_idle(partition, "CREATE INDEX");
    is_valid = add_part(command, index, partition, Fit::any) && is_valid;
  }
  if (!is_valid) command.change<Relation>(oid, [](Relation& changed) { changed.index.valid = false; });
}

void extend_indexes_to_partition(Command& command, Oid parent, Oid partition) {
  for (const Oid index : command.catalog.relation(parent).indexes)
    add_part(command, command.catalog.relation(index), command.catalog.relation(partition), Fit::exact);
}

void release_indexes_of_partition(Command& command, Oid partition) {
  for (const Oid oid : command.catalog.relation(partition).indexes) {
    const Relation& part = command.catalog.relation(oid);
    if (!part.is_partition) continue;
    erase_link(command, part.partition_parent(), oid);
    if (part.index.constraint != oid::none)
      change_constraint(command, partition, part.index.constraint, make_independent);
  }
}

void attach_index(Command& command, Oid parent_oid, const syntax::QualifiedName& name) {
  catalog::Transaction& catalog = command.catalog;
  catalog.lock_relation(catalog.relation(parent_oid).index.table, LockMode::access_share);
  if (const Relation* unlocked = catalog.find_relation(name_of(name)))
    catalog.lock_relation(unlocked->index.table, LockMode::access_share);
  const Relation& part = catalog.open_relation({name.database, name.schema, name.name}, LockMode::access_exclusive);
  if (!part.is_index()) throw SqlError(SqlState::invalid_object_definition, "\"{}\" is not an index", part.name);
  if (part.partition_parent() == parent_oid) return validate_if_whole(command, parent_oid);

  const Relation& index = catalog.relation(parent_oid);
  const Relation& table = catalog.relation(index.index.table);
  const Relation& partition = catalog.relation(part.index.table);
  const auto refusal = [&](SqlState state = SqlState::object_not_in_prerequisite_state) {
    return SqlError(state, R"(cannot attach index "{}" as a partition of index "{}")", part.name, index.name);
  };
  if (part_of_index(catalog, parent_oid, partition) != oid::none)
    throw refusal().detail("Another index is already attached for partition \"{}\".", partition.name);
  if (part.is_partition) throw refusal().detail("Index \"{}\" is already attached to another index.", part.name);
  if (partition.partition_parent() != table.oid)
    throw refusal().detail(R"(Index "{}" is not an index on any partition of table "{}".)", part.name, table.name);
  if (!are_alike(part.index, part_for(command, index, partition).definition))
    throw refusal(SqlState::invalid_object_definition).detail("The index definitions do not match.");
  if (index.index.constraint != oid::none && part.index.constraint == oid::none) {
    throw refusal(SqlState::invalid_object_definition)
        .detail(R"(The index "{}" belongs to a constraint in table "{}" but no constraint exists for index "{}".)",
                index.name, table.name, part.name);
  }
  adopt_part(command, index, part.oid, false);
  validate_if_whole(command, parent_oid);
}

}  // namespace pgwisp::ddl
