#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "sql/exec/vocabulary.h"

namespace pgwisp::exec {

/// Sorts rows that begin with their keys, and keeps equal ones in order of arrival. It owns no rows.
class Sorter {
 public:
  static constexpr std::size_t unbounded = std::numeric_limits<std::size_t>::max();

  explicit Sorter(std::span<const KeyOrder> keys);

  /// Forgets all rows. Of those added from now on, only the first `bound` in sorted order are kept.
  void reset(std::size_t bound = unbounded);
  /// False if a row with these keys would be past the bound, and so need not be added.
  bool admits(const Datum* keys) const { return entries_.size() < bound_ || precedes_last(keys); }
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
  bool less(const Entry& left, const Entry& right) const;
  bool precedes_last(const Datum* keys) const;

  std::span<const KeyOrder> keys_;
  std::size_t bound_ = unbounded;
  std::size_t arrivals_ = 0;
  /// A heap with the last row on top, once it has reached the bound.
  std::vector<Entry> entries_;
};

}  // namespace pgwisp::exec
