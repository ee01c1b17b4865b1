#include "sql/eval/key_order.h"

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "catalog/user_classes.h"
#include "sql/context/statement_context.h"
#include "types/define_comparisons.h"

namespace pgwisp::eval {
namespace {

constexpr TypeOps no_operations;

const catalog::Transaction& catalog_of(CallContext& context) {
  return static_cast<StatementContext&>(context).catalog();
}

catalog::ClassOrder class_order_of(Oid type, bound::SortOrder order, const catalog::Transaction& catalog) {
  if (order.using_operator == oid::none) return user_order_of(catalog, catalog.base_type(type));
  const catalog::FamilyOperator* member = find_in_btree_family(catalog, order.using_operator);
  if (member == nullptr)
    throw SqlError(SqlState::internal_error, "operator {} is not a valid ordering operator", order.using_operator);
  return order_of_member(catalog, *member, catalog.base_type(type));
}

}  // namespace

KeyOrder::KeyOrder(const bound::ValueType& type, bound::SortOrder order, CallContext& context)
    : ops(context.type(type.oid).ops),
      collation(type.collation == oid::none ? nullptr : context.collation(type.collation)),
      order(order),
      is_integer(ops->compare == compare_integers),
      class_order(class_order_of(type.oid, order, catalog_of(context))) {
  if (!class_order) return;
  class_order.collation = type.collation;
  ops = &no_operations;
  is_integer = false;
}

KeyOrders equality_keys(std::span<const bound::ExprPtr> keys, CallContext& context) {
  KeyOrders orders;
  orders.reserve(keys.size());
  for (const bound::ExprPtr& key : keys) orders.emplace_back(key->type, bound::SortOrder(), context);
  return orders;
}

bool have_one_order(Oid left, Oid right, CallContext& context) {
  const Type& left_type = context.base_type(left);
  const Type& right_type = context.base_type(right);
  if (left_type.ops->compare == nullptr || left_type.ops->compare != right_type.ops->compare) return false;
  const catalog::Transaction& catalog = catalog_of(context);
  if (user_order_of(catalog, left_type) || user_order_of(catalog, right_type)) return false;
  // Dates and timestamps are all integers, but of different units and zones.
  return left_type.oid == right_type.oid || left_type.category != TypeCategory::datetime;
}

}  // namespace pgwisp::eval
