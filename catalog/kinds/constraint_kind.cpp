#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/objects/user_type.h"

namespace pgwisp::catalog {
namespace {

void add_parent_needs(const Object& table, const Constraint& constraint, DependencyCollector& needs) {
  const Address parent{ObjectClass::constraint, constraint.parent};
  if (constraint.references.has_actions()) return needs.add(parent, DependencyKind::internal);
  needs.add(parent, DependencyKind::partition_whole);
  needs.add(address_of(table), DependencyKind::partition_table);
}

void add_constraint_needs(const Object& holder, DependencyCollector& needs) {
  for (const Constraint& constraint : constraints_of(holder)) {
    needs.begin({ObjectClass::constraint, constraint.oid});
    if (holder.object_kind == ObjectKind::type) {
      needs.add(address_of(holder), DependencyKind::automatic);
      needs.add_expr(constraint.check);
      continue;
    }
    for (const int column : constraint.columns) {
      // An expression among the keys of an exclusion constraint has the number of the whole row.
      if (column != 0 || constraint.kind != ConstraintKind::exclusion)
        needs.add({ObjectClass::relation, holder.oid, column}, DependencyKind::automatic);
    }
    needs.add_unless_by_column(holder.oid, DependencyKind::automatic);
    needs.add_expr(constraint.check, holder.oid);
    if (constraint.parent != oid::none) add_parent_needs(holder, constraint, needs);
    if (constraint.kind != ConstraintKind::foreign_key) continue;
    needs.add_columns(constraint.references.table, constraint.references.columns, DependencyKind::normal);
    needs.add({ObjectClass::relation, constraint.index});
  }
}

void add_constraints(const Object& holder, std::vector<Part>& parts) {
  for (const Constraint& constraint : constraints_of(holder))
    parts.push_back({{ObjectClass::constraint, constraint.oid}, constraint.name, constraint.comment});
}

}  // namespace

constinit const Kind kind_constraint{
    .noun = "constraint",
    .home = Home::holder,
    .add_dependencies = add_constraint_needs,
    .add_parts = add_constraints,
};

}  // namespace pgwisp::catalog
