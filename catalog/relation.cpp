#include "catalog/relation.h"

#include <algorithm>

namespace pgwisp::catalog {
namespace {

template <class Value, class Member>
const Constraint* find_by(const std::vector<Constraint>& constraints, const Value& value, Member member) {
  const auto found = std::ranges::find(constraints, value, member);
  return found != constraints.end() ? &*found : nullptr;
}

}  // namespace

int Relation::find_column(std::string_view column_name) const {
  for (int number = 1; number <= column_count(); ++number) {
    if (!column(number).dropped && column(number).name == column_name) return number;
  }
  return 0;
}

const Constraint* Relation::find_constraint(Oid constraint) const {
  return find_by(constraints, constraint, &Constraint::oid);
}

const Constraint* Relation::find_constraint(std::string_view constraint_name) const {
  return find_by(constraints, constraint_name, &Constraint::name);
}

const Constraint* Relation::primary_key() const {
  return find_by(constraints, ConstraintKind::primary_key, &Constraint::kind);
}

std::string_view kind_name(RelationKind kind) {
  switch (kind) {
    case RelationKind::index: return "index";
    case RelationKind::sequence: return "sequence";
    case RelationKind::view: return "view";
    case RelationKind::materialized_view: return "materialized view";
    case RelationKind::composite_type: return "composite type";
    default: return "table";
  }
}

}  // namespace pgwisp::catalog
