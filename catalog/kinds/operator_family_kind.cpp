#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/operator_classes.h"

/// Operator families, and what users put in them.
namespace pgwisp::catalog {
namespace {

/// Only one of the same index method hides it.
bool is_family_visible(const Transaction& catalog, const Object& object) {
  const Object* found = find_operator_family(catalog, object.as<OperatorFamily>()->method, {.name = object.name});
  return found != nullptr && found->oid == object.oid;
}

void add_member_needs(const FamilyMember& member, ObjectClass target_class, DependencyCollector& needs) {
  const bool is_loose = member.needed_by == oid::none;
  const DependencyKind kind = is_loose ? DependencyKind::automatic : DependencyKind::normal;
  needs.add({target_class, member.target}, kind);
  needs.add({ObjectClass::operator_family, member.sort_family}, kind);
  if (!is_loose) return needs.add({ObjectClass::operator_class, member.needed_by}, DependencyKind::internal);
  needs.add({ObjectClass::operator_family, member.family}, kind);
  if (target_class != ObjectClass::routine) return;
  needs.add({ObjectClass::type, member.left}, kind);
  needs.add({ObjectClass::type, member.right}, kind);
}

void add_family_operator_needs(const Object& object, DependencyCollector& needs) {
  add_member_needs(*object.as<FamilyOperator>(), ObjectClass::operator_, needs);
}

void add_family_function_needs(const Object& object, DependencyCollector& needs) {
  add_member_needs(*object.as<FamilyFunction>(), ObjectClass::routine, needs);
}

}  // namespace

constinit const Kind kind_operator_family{
    .noun = "operator family",
    .home = Home::schema,
    .add_dependencies = depend_on_schema,
    .copy = copy_as<OperatorFamily>,
    .is_visible = is_family_visible,
};

constinit const Kind kind_family_operator{
    .noun = "operator of access method",
    .home = Home::database,
    .add_dependencies = add_family_operator_needs,
    .copy = copy_as<FamilyOperator>,
    .has_owner = false,
};

constinit const Kind kind_family_function{
    .noun = "function of access method",
    .home = Home::database,
    .add_dependencies = add_family_function_needs,
    .copy = copy_as<FamilyFunction>,
    .has_owner = false,
};

}  // namespace pgwisp::catalog
