#include "sql/exec/rows/sorter.h"

#include <algorithm>

#include "runtime/gradual_growth.h"

namespace pgwisp::exec {

Sorter::Sorter(std::span<const KeyOrder> keys) : keys_(keys) {}

void Sorter::reset(std::size_t bound) {
  entries_.clear();
  bound_ = bound;
  arrivals_ = 0;
}

std::uint64_t Sorter::prefix_of(const Datum* keys) const {
  if (keys_.empty() || keys_[0].ops->order_prefix == nullptr) return 0;
  const KeyOrder& key = keys_[0];
  if (keys[0].is_null()) return key.order.nulls_first ? 0 : ~std::uint64_t{0};
  const std::uint64_t prefix = key.ops->order_prefix(keys[0], key.collation);
  return key.order.descending ? ~prefix : prefix;
}

bool Sorter::less(const Entry& left, const Entry& right) const {
  check_interrupts();
  if (left.prefix != right.prefix) return left.prefix < right.prefix;
  const int order = compare_keys(keys_, left.row, right.row);
  return order != 0 ? order < 0 : left.arrival < right.arrival;
}

bool Sorter::precedes_last(const Datum* keys) const {
  return !entries_.empty() && compare_keys(keys_, keys, entries_.front().row) < 0;
}

void Sorter::add(const Datum* row) {
  const auto by_order = [this](const Entry& left, const Entry& right) { return less(left, right); };
  const Entry entry{prefix_of(row), row, arrivals_++};
  if (entries_.size() < bound_) {
    if (entries_.empty()) entries_.reserve(128);
    check_interrupts();
    make_room_gradually(entries_);
    entries_.push_back(entry);
    if (entries_.size() == bound_) std::make_heap(entries_.begin(), entries_.end(), by_order);
    return;
  }
  std::pop_heap(entries_.begin(), entries_.end(), by_order);
  entries_.back() = entry;
  std::push_heap(entries_.begin(), entries_.end(), by_order);
}

void Sorter::sort() {
  const auto by_order = [this](const Entry& left, const Entry& right) { return less(left, right); };
  if (!std::is_sorted(entries_.begin(), entries_.end(), by_order))
    std::sort(entries_.begin(), entries_.end(), by_order);
}

}  // namespace pgwisp::exec
