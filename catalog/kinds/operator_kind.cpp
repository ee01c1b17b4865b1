#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/transaction.h"

namespace pgwisp::catalog {
namespace {

void add_operator_needs(const Object& object, DependencyCollector& needs) {
  const Operator& definition = *object.as<Operator>();
  needs.add({ObjectClass::schema, definition.schema});
  needs.add({ObjectClass::type, definition.left});
  needs.add({ObjectClass::type, definition.right});
  needs.add({ObjectClass::routine, definition.function});
  needs.add({ObjectClass::routine, definition.restriction_estimator});
  needs.add({ObjectClass::routine, definition.join_estimator});
}

/// Only one with the same operands hides it.
bool is_operator_visible(const Transaction& catalog, const Object& object) {
  for (const Operator* visible : catalog.find_operators({.name = object.name})) {
    if (visible->oid == object.oid) return true;
  }
  return false;
}

}  // namespace

constinit const Kind kind_operator_{
    .noun = "operator",
    .home = Home::schema,
    .add_dependencies = add_operator_needs,
    .copy = copy_as<Operator>,
    .missing = SqlState::undefined_function,
    .duplicate = SqlState::duplicate_function,
    .is_visible = is_operator_visible,
};

}  // namespace pgwisp::catalog
