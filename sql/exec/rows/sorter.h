#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "sql/exec/vocabulary.h"

namespace pgwisp::exec {

/// Sorts rows that begin with their keys. It owns no rows. Among a few thousand, equal ones fall as PostgreSQL leaves
/// them; among more, or if it `is_stable`, they stay in order of arrival.
class Sorter {
 public:
  static constexpr std::size_t unbounded = std::numeric_limits<std::size_t>::max();

  explicit Sorter(std::span<const KeyOrder> keys, bool is_stable = false) : keys_(keys), is_stable_(is_stable) {}

  /// Forgets all rows. Of those added from now on, only the first `bound` in sorted order need be kept.
  void reset(std::size_t bound = unbounded);
  /// False if a row with these keys would be past the bound, and so need not be added.
  bool admits(const Datum* keys) const { return !is_heap_ || precedes_last(keys); }
  void add(const Datum* row);
  void sort();

  std::size_t size() const { return entries_.size(); }
  const Datum* operator[](std::size_t position) const { return entries_[position].row; }

 private:
  struct Entry {
    /// Orders by the first key, as far as 64 bits can.
    std::uint64_t prefix;
    const Datum* row;
    std::size_t arrival;
  };

  std::uint64_t prefix_of(const Datum* keys) const;
  int compare(const Entry& left, const Entry& right) const;
  bool precedes_last(const Datum* keys) const;
  void make_heap();
  void replace_top(Entry entry, std::size_t heap_size);

  std::span<const KeyOrder> keys_;
  bool is_stable_;
  std::size_t bound_ = unbounded;
  std::size_t arrivals_ = 0;
  /// Once there have been more than twice the bound, the entries are a heap of that size with the last row on top.
  bool is_heap_ = false;
  std::vector<Entry> entries_;
};

}  // namespace pgwisp::exec
