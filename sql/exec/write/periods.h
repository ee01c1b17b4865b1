#pragma once

#include <vector>

#include "types/containers/range.h"

namespace pgwisp {

/// Some ranges of one type, as the last column of a temporal key has them in a range or a multirange.
class KeyPeriod {
 public:
  explicit KeyPeriod(bool is_multirange) : is_multirange_(is_multirange) {}
  /// It borrows from the value, which must not be NULL.
  KeyPeriod(bool is_multirange, Datum value) : KeyPeriod(is_multirange) { add(value); }

  /// Joins what meets or overlaps.
  void add(Datum value);
  bool empty() const { return ranges_.empty(); }
  bool overlaps(const KeyPeriod& other) const { return !common_part(other).empty(); }
  KeyPeriod common_part(const KeyPeriod& other) const;
  bool contains(const KeyPeriod& other) const;

 private:
  bool is_multirange_;
  /// In ascending order, none empty, with a gap between each and the next.
  std::vector<Range> ranges_;
};

}  // namespace pgwisp
