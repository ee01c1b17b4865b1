#include "sql/exec/rows/sorter.h"

#include <algorithm>

#include "runtime/gradual_growth.h"
#include "sql/exec/rows/quicksort.h"

namespace pgwisp::exec {
namespace {

/// It bounds the harm of an input on which quicksort is quadratic.
constexpr std::size_t most_with_postgres_ties = 4096;

}  // namespace

void Sorter::reset(std::size_t bound) {
  entries_.clear();
  bound_ = bound;
  arrivals_ = 0;
  is_heap_ = false;
}

std::uint64_t Sorter::prefix_of(const Datum* keys) const {
  if (keys_.empty() || keys_[0].ops->order_prefix == nullptr) return 0;
  const KeyOrder& key = keys_[0];
  if (keys[0].is_null()) return key.order.nulls_first ? 0 : ~std::uint64_t{0};
  const std::uint64_t prefix = key.ops->order_prefix(keys[0], key.collation);
  return key.order.descending ? ~prefix : prefix;
}

int Sorter::compare(const Entry& left, const Entry& right) const {
  check_interrupts();
  if (left.prefix != right.prefix) return left.prefix < right.prefix ? -1 : 1;
  const int order = compare_keys(keys_, left.row, right.row);
  if (order != 0 || !is_stable_) return order;
  return left.arrival < right.arrival ? -1 : 1;
}

bool Sorter::precedes_last(const Datum* keys) const { return compare_keys(keys_, keys, entries_.front().row) < 0; }

void Sorter::add(const Datum* row) {
  const Entry entry{prefix_of(row), row, arrivals_++};
  if (is_heap_) return replace_top(entry, bound_);
  if (entries_.empty()) entries_.reserve(128);
  check_interrupts();
  make_room_gradually(entries_);
  entries_.push_back(entry);
  if ((entries_.size() - 1) / 2 >= bound_) make_heap();
}

void Sorter::make_heap() {
  for (std::size_t next = 1; next < bound_; ++next) {
    for (std::size_t place = next; place > 0 && compare(entries_[place], entries_[(place - 1) / 2]) > 0;
         place = (place - 1) / 2)
      std::swap(entries_[place], entries_[(place - 1) / 2]);
  }
  for (const Entry& entry : std::span(entries_).subspan(bound_)) {
    if (compare(entry, entries_.front()) < 0) replace_top(entry, bound_);
  }
  entries_.resize(bound_);
  is_heap_ = true;
}

// The library's heaps move equal entries otherwise than this plain descent does.
void Sorter::replace_top(Entry entry, std::size_t heap_size) {
  std::size_t place = 0;
  for (std::size_t child = 1; child < heap_size; child = 2 * place + 1) {
    if (child + 1 < heap_size && compare(entries_[child], entries_[child + 1]) < 0) ++child;
    if (compare(entry, entries_[child]) >= 0) break;
    entries_[std::exchange(place, child)] = entries_[child];
  }
  entries_[place] = entry;
}

void Sorter::sort() {
  if (entries_.size() > most_with_postgres_ties) {
    const auto less = [this](const Entry& left, const Entry& right) {
      check_interrupts();
      if (left.prefix != right.prefix) return left.prefix < right.prefix;
      const int order = compare_keys(keys_, left.row, right.row);
      return order != 0 ? order < 0 : left.arrival < right.arrival;
    };
    if (std::is_sorted(entries_.begin(), entries_.end(), less)) return;
    if (std::ranges::none_of(keys_, [](const KeyOrder& key) { return static_cast<bool>(key.class_order); }))
      return std::sort(entries_.begin(), entries_.end(), less);
    // A user's function may contradict itself, which would lead std::sort out of bounds.
    std::make_heap(entries_.begin(), entries_.end(), less);
    std::sort_heap(entries_.begin(), entries_.end(), less);
  } else if (is_heap_) {
    for (std::size_t size = entries_.size(); size-- > 1;)
      replace_top(std::exchange(entries_[size], entries_.front()), size);
  } else {
    quicksort(std::span(entries_), [this](const Entry& left, const Entry& right) { return compare(left, right); });
  }
}

}  // namespace pgwisp::exec
