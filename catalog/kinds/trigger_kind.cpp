#include "catalog/bound/walk.h"
#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/relation.h"

namespace pgwisp::catalog {
namespace {

void add_trigger_needs(const Object& object, DependencyCollector& needs) {
  const auto* table = object.as<Relation>();
  if (table == nullptr) return;
  for (const Trigger& trigger : table->triggers) {
    const Address address{ObjectClass::trigger, trigger.oid};
    needs.begin(address);
    needs.add(address_of(*table), DependencyKind::automatic);
    if (trigger.parent != oid::none) {
      needs.add({ObjectClass::trigger, trigger.parent}, DependencyKind::partition_whole);
      needs.add(address_of(*table), DependencyKind::partition_table);
    }
    needs.add({ObjectClass::routine, trigger.function});
    for (const Oid extension : trigger.needed_extensions)
      needs.add({ObjectClass::extension, extension}, DependencyKind::goes_with_extension);
    needs.add({ObjectClass::relation, trigger.referenced_table}, DependencyKind::automatic);
    needs.add_columns(table->oid, trigger.columns, DependencyKind::normal);
    if (trigger.condition) {
      bound::contains(*trigger.condition, [&](const bound::Expr& expr) {
        needs.add_node(expr);
        const auto* column = expr.as<bound::Column>();
        if (column != nullptr && column->number != 0) needs.add({ObjectClass::relation, table->oid, column->number});
        return false;
      });
    }
    if (trigger.constraint == oid::none) continue;
    needs.begin({ObjectClass::constraint, trigger.constraint});
    needs.add(address, DependencyKind::internal);
  }
}

void add_triggers(const Object& object, std::vector<Part>& parts) {
  const auto* table = object.as<Relation>();
  if (table == nullptr) return;
  for (const Trigger& trigger : table->triggers)
    parts.push_back({{ObjectClass::trigger, trigger.oid}, trigger.name, trigger.comment});
}

}  // namespace

constinit const Kind kind_trigger{
    .noun = "trigger",
    .home = Home::holder,
    .add_dependencies = add_trigger_needs,
    .add_parts = add_triggers,
};

}  // namespace pgwisp::catalog
