#include "sql/eval/key_order.h"

#include "types/call_context.h"
#include "types/define_comparisons.h"

namespace pgwisp::eval {

KeyOrder::KeyOrder(const bound::ValueType& type, bound::SortOrder order, CallContext& context)
    : ops(context.type(type.oid).ops),
      collation(type.collation == oid::none ? nullptr : context.collation(type.collation)),
      order(order),
      is_integer(ops->compare == compare_integers) {}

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
  // Dates and timestamps are all integers, but of different units and zones.
  return left_type.oid == right_type.oid || left_type.category != TypeCategory::datetime;
}

}  // namespace pgwisp::eval
