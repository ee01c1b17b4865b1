#include "catalog/representations.h"

#include "catalog/transaction.h"
#include "types/registry.h"

namespace pgwisp::catalog {

const Type& stored_as(const Transaction& catalog, Oid type) {
  const Type& base = catalog.base_type(type);
  const auto* made = base.kind == TypeKind::base ? catalog.objects().find<UserType>(base.oid) : nullptr;
  return made != nullptr && made->base ? catalog.type(made->base->lender) : base;
}

bool is_shell_type(const Transaction& catalog, Oid type) {
  const auto* made = type >= oid::first_user_object ? catalog.objects().find<UserType>(type) : nullptr;
  return made != nullptr && made->is_shell;
}

bool is_binary_coercible(const Transaction& catalog, Oid source, Oid target) {
  if (source == target) return true;
  const Type& base = catalog.base_type(source);
  switch (target) {
    case oid::any:
    case oid::anyelement:
    case oid::anycompatible: return true;
    case oid::anyarray:
    case oid::anycompatiblearray: return base.is_array();
    case oid::anynonarray:
    case oid::anycompatiblenonarray: return !base.is_array();
    case oid::anyenum: return base.kind == TypeKind::enumeration;
    case oid::anyrange:
    case oid::anycompatiblerange: return base.kind == TypeKind::range;
    case oid::anymultirange:
    case oid::anycompatiblemultirange: return base.category == TypeCategory::range && base.kind != TypeKind::range;
    case oid::record: return base.kind == TypeKind::composite;
    case oid::record_array: return base.is_array() && catalog.base_type(base.element).kind == TypeKind::composite;
    default: break;
  }
  if (base.oid == target) return true;
  const Cast* cast = catalog.find_cast(base.oid, target);
  return cast != nullptr && cast->method == CastDefinition::Method::binary && cast->context == CastContext::implicit;
}

bool is_held_alike(const Transaction& catalog, Oid source, Oid target) {
  const Oid from = stored_as(catalog, source).oid;
  const Oid to = stored_as(catalog, target).oid;
  if (from == to) return true;
  const registry::Cast* cast = registry::find_cast(from, to);
  return cast != nullptr && cast->method == CastDefinition::Method::binary && cast->function == oid::none;
}

bool is_ordered_alike(const Transaction& catalog, Oid one, Oid other) {
  const Type& left = stored_as(catalog, one);
  const Type& right = stored_as(catalog, other);
  // Dates and timestamps are all integers, but of different units and zones.
  return left.ops->compare != nullptr && left.ops->compare == right.ops->compare &&
         (left.oid == right.oid ||
          (left.category != TypeCategory::datetime && right.category != TypeCategory::datetime));
}

}  // namespace pgwisp::catalog
