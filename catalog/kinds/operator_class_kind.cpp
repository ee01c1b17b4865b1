#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/operator_classes.h"
#include "catalog/transaction.h"

namespace pgwisp::catalog {
namespace {

void add_class_needs(const Object& object, DependencyCollector& needs) {
  needs.add({ObjectClass::schema, object.schema});
  needs.add({ObjectClass::type, object.as<OperatorClass>()->type});
  needs.add({ObjectClass::type, object.as<OperatorClass>()->stored_type});
  needs.add({ObjectClass::operator_family, object.as<OperatorClass>()->family}, DependencyKind::automatic);
}

/// Only one of the same index method hides it.
bool is_class_visible(const Transaction& catalog, const Object& object) {
  const Object* found = find_operator_class(catalog, object.as<OperatorClass>()->method, {.name = object.name});
  return found != nullptr && found->oid == object.oid;
}

}  // namespace

constinit const Kind kind_operator_class{
    .noun = "operator class",
    .home = Home::schema,
    .add_dependencies = add_class_needs,
    .copy = copy_as<OperatorClass>,
    .is_visible = is_class_visible,
};

}  // namespace pgwisp::catalog
