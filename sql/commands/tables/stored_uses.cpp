#include "sql/commands/tables/stored_uses.h"

#include <set>

#include "runtime/interrupts.h"
#include "sql/commands/tables/rewrites.h"

namespace pgwisp::ddl {
namespace {

using StoredUse = std::pair<const Relation*, const Column*>;

void collect_stored_uses(const Command& command, Oid type, std::set<Oid>& seen, std::vector<StoredUse>& uses) {
  check_stack_depth();
  if (type == oid::none || !seen.insert(type).second) return;
  for (const Object* dependent : command.catalog.objects().dependents(type)) {
    if (const auto* outer = dependent->as<UserType>(); outer != nullptr && outer->type.element == type)
      collect_stored_uses(command, outer->oid, seen, uses);
    const auto* relation = dependent->as<Relation>();
    if (relation == nullptr) continue;
    const auto column = std::ranges::find(relation->columns, type, [](const Column& one) { return one.type.oid; });
    if (column == relation->columns.end()) continue;
    if (relation->store != 0 || relation->is_partitioned()) uses.emplace_back(relation, &*column);
    collect_stored_uses(command, relation->row_type, seen, uses);
  }
}

std::vector<StoredUse> stored_uses(const Command& command, Oid type) {
  std::set<Oid> seen;
  std::vector<StoredUse> uses;
  collect_stored_uses(command, type, seen, uses);
  return uses;
}

}  // namespace

StoredUse find_stored_use(const Command& command, Oid type) {
  const std::vector<StoredUse> uses = stored_uses(command, type);
  return uses.empty() ? StoredUse() : uses.front();
}

void require_row_type_unused(const Command& command, const Relation& relation) {
  const auto [table, column] = find_stored_use(command, relation.row_type);
  if (table == nullptr) return;
  const bool is_type = relation.kind == RelationKind::composite_type;
  throw SqlError(SqlState::feature_not_supported, "cannot alter {} \"{}\" because column \"{}.{}\" uses {}",
                 is_type ? "type" : "table", relation.name, table->name, column->name, is_type ? "it" : "its row type");
}

void forget_dropped_fields(Command& command, Oid type) {
  std::set<Oid> tables;
  for (const auto& [relation, column] : stored_uses(command, type))
    tables.insert(relation->is_index() ? relation->index.table : relation->oid);
  for (const Oid oid : tables) {
    command.catalog.lock_relation(oid, LockMode::access_exclusive);
    const auto* table = command.catalog.find<Relation>(oid);
    if (table == nullptr || table->is_partitioned()) continue;
    command.require_idle(*table, "rewrite");
    // Keys that have become equal stay, as they do in PostgreSQL.
    replace_rows(command, oid, copy_without_dropped_fields(command.context, *table), Uniqueness::assumed);
  }
}

}  // namespace pgwisp::ddl
