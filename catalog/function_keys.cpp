#include "catalog/function_keys.h"

#include <algorithm>

#include "catalog/transaction.h"
#include "catalog/user_classes.h"

namespace pgwisp::catalog {

bool is_function_key(const Transaction& catalog, const IndexKey& key) {
  if (!catalog.objects().may_have(ObjectKind::operator_class) || key.searched_class != oid::none) return false;
  const Type& type = catalog.base_type(key.expr->type.oid);
  const auto* named = catalog.find<OperatorClass>(key.operator_class);
  return user_order_of(catalog, type) || (named != nullptr && has_own_order(catalog, *named, type));
}

bool has_function_key(const Transaction& catalog, const IndexDefinition& index) {
  return std::ranges::any_of(index.keys, [&](const IndexKey& key) { return is_function_key(catalog, key); });
}

Oid equality_of_function_key(const Transaction& catalog, const IndexKey& key) {
  const auto* named = catalog.objects().find<OperatorClass>(key.operator_class);
  if (named == nullptr) return oid::none;
  return functions_of_class(catalog, *named, catalog.base_type(key.expr->type.oid)).equal_function;
}

}  // namespace pgwisp::catalog
