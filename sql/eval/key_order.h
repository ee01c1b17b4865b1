#pragma once

#include <span>
#include <vector>

#include "catalog/bound/expression.h"
#include "catalog/class_functions.h"
#include "types/type.h"

namespace pgwisp {
class CallContext;
}

namespace pgwisp::eval {

/// How one key of a sort, a group or a join is compared and hashed. NULLs are equal to each other.
struct KeyOrder {
  KeyOrder() = default;
  KeyOrder(const bound::ValueType& type, bound::SortOrder order, CallContext& context);

  int compare(Datum left, Datum right) const {
    if (left.is_null() || right.is_null()) {
      const int nulls_last = static_cast<int>(left.is_null()) - static_cast<int>(right.is_null());
      return order.nulls_first ? -nulls_last : nulls_last;
    }
    if (ops->compare == nullptr) [[unlikely]]
      return order.descending ? class_order.compare(right, left) : class_order.compare(left, right);
    return order.descending ? ops->compare(right, left, collation) : ops->compare(left, right, collation);
  }

  bool equal(Datum left, Datum right) const {
    if (left.is_null() || right.is_null()) return left.is_null() && right.is_null();
    if (is_integer) return left.integer() == right.integer();
    if (ops->compare != nullptr) return ops->compare(left, right, collation) == 0;
    return class_order ? class_order.equal(left, right) : left.identical(right);
  }

  const TypeOps* ops = nullptr;
  const Collation* collation = nullptr;
  bound::SortOrder order;
  bool is_integer = false;
  /// Under a user's class with an order of its own. `ops` then has no functions.
  catalog::ClassOrder class_order;
};

using KeyOrders = std::vector<KeyOrder>;

/// Keys that are only compared for equality.
KeyOrders equality_keys(std::span<const bound::ExprPtr> keys, CallContext& context);

inline int compare_keys(std::span<const KeyOrder> keys, const Datum* left, const Datum* right) {
  for (std::size_t index = 0; index < keys.size(); ++index) {
    if (const int order = keys[index].compare(left[index], right[index]); order != 0) return order;
  }
  return 0;
}

inline bool equal_keys(std::span<const KeyOrder> keys, const Datum* left, const Datum* right) {
  for (std::size_t index = 0; index < keys.size(); ++index) {
    if (!keys[index].equal(left[index], right[index])) return false;
  }
  return true;
}

inline bool has_null(const Datum* values, std::size_t count) {
  for (std::size_t index = 0; index < count; ++index) {
    if (values[index].is_null()) return true;
  }
  return false;
}

/// Whether a comparison operator between the two types is their own order, so that it can be answered
/// by an index, a sort or a hash table on either.
bool have_one_order(Oid left, Oid right, CallContext& context);

}  // namespace pgwisp::eval
