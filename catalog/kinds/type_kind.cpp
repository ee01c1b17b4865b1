#include "catalog/kinds/dependency_collector.h"
#include "catalog/kinds/kind.h"
#include "catalog/transaction.h"

namespace pgwisp::catalog {
namespace {

void add_type_needs(const Object& object, DependencyCollector& needs) {
  const UserType& type = *object.as<UserType>();
  if (type.type.is_array()) return needs.add({ObjectClass::type, type.type.element}, DependencyKind::internal);
  if (type.relation && type.relation->kind != RelationKind::composite_type)
    return needs.add({ObjectClass::relation, type.relation->oid}, DependencyKind::internal);
  needs.add({ObjectClass::schema, type.schema});
  if (const BaseType* base = type.base.get()) {
    for (const Oid function :
         {base->input, base->output, base->receive, base->send, base->modifier_input, base->modifier_output})
      needs.add({ObjectClass::routine, function});
    return needs.add({ObjectClass::type, base->lender});
  }
  if (type.type.kind == TypeKind::multirange)
    return needs.add({ObjectClass::type, type.type.element}, DependencyKind::internal);
  needs.add_type({type.type.element, -1, type.type.collation});
  needs.add({ObjectClass::collation, type.range_collation});
  needs.add({ObjectClass::routine, type.range_difference});
  needs.add_expr(type.default_value);
}

/// A built-in type may hide it.
bool is_type_visible(const Transaction& catalog, const Object& object) {
  const Type* found = catalog.find_type(QualifiedName{.name = object.name});
  return found != nullptr && found->oid == object.oid;
}

/// The built-in types are no objects.
bool type_exists(const Transaction& catalog, Oid oid) { return catalog.find_type(oid) != nullptr; }

void add_label_oids(const Object& object, std::vector<Oid>& oids) {
  for (const UserType::Label& label : object.as<UserType>()->labels) oids.push_back(label.oid);
}

}  // namespace

constinit const Kind kind_type{
    .noun = "type",
    .home = Home::schema,
    .add_dependencies = add_type_needs,
    .copy = copy_as<UserType>,
    .is_numerous = true,
    .privileges = privilege::usage,
    .public_privileges = privilege::usage,
    .is_visible = is_type_visible,
    .exists = type_exists,
    .add_inner_oids = add_label_oids,
};

}  // namespace pgwisp::catalog
