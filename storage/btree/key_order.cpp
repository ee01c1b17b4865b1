#include "storage/btree/key_order.h"

#include <algorithm>

namespace pgwisp::storage {
namespace {

/// Stands in for the key of an entry that stores none, whose prefix is that of NULL.
constexpr Datum lone_null = Datum::null();

int compare_column(const KeyColumn& column, Datum left, Datum right) {
  if (left.is_null() || right.is_null()) {
    const int order = static_cast<int>(left.is_null()) - static_cast<int>(right.is_null());
    return column.nulls_first ? -order : order;
  }
  return column.descending ? column.ops->compare(right, left, column.collation)
                           : column.ops->compare(left, right, column.collation);
}

}  // namespace

KeyOrder::KeyOrder(std::span<const KeyColumn> columns) : columns_(columns) {
  if (columns.empty()) return;
  null_prefix_ = columns[0].nulls_first ? 0 : ~std::uint64_t{0};
  exact_prefixes_ = columns[0].ops->order_prefix != nullptr && columns[0].ops->prefix_decides;
}

Probe KeyOrder::probe(std::span<const Datum> key, RowId row) const {
  if (key.empty()) return {row == Probe::before_all ? 0 : ~std::uint64_t{0}, row};
  const KeyColumn& first = columns_[0];
  std::uint64_t prefix = null_prefix_;
  if (!key[0].is_null()) {
    prefix = first.ops->order_prefix != nullptr ? first.ops->order_prefix(key[0], first.collation) : 1;
    if (first.descending) prefix = ~prefix;
  }
  return {prefix, row, key.data(), key.size()};
}

bool KeyOrder::needs_key(const Probe& probe) const {
  return columns_.size() > 1 || !(prefix_decides(probe.prefix) || probe.key[0].is_null());
}

bool KeyOrder::has_null(const Entry& entry) const {
  if (entry.key == nullptr) return !prefix_decides(entry.prefix);
  return std::any_of(entry.key, entry.key + columns_.size(), [](Datum value) { return value.is_null(); });
}

int KeyOrder::compare_values(const Datum* key, const Probe& probe, std::size_t from) const {
  const Datum* left = key != nullptr ? key : &lone_null;
  const Datum* right = probe.key != nullptr ? probe.key : &lone_null;
  for (std::size_t column = from; column < probe.columns; ++column) {
    if (const int order = compare_column(columns_[column], left[column], right[column]); order != 0) return order;
  }
  return 0;
}

}  // namespace pgwisp::storage
