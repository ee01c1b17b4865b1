#pragma once

#include <vector>

#include "types/containers/range.h"

namespace pgwisp {

/// A view of a multirange value: ranges in ascending order, none empty, with a gap between each and the next.
/// They are reached in constant time and borrow from the value.
class Multirange {
 public:
  static constexpr Oid type_oid = oid::anymultirange;

  static Multirange from(Datum value);
  /// A range can be viewed as the multirange that it is cast to.
  static Multirange of_range(Datum range);

  /// The value that has these ranges, which must already be as a multirange keeps them. `model` is any of their type.
  static Datum pack(Arena& arena, const Range& model, std::span<const Range> ranges);
  /// The same for ranges in any order, which may be empty, overlap or meet.
  static Datum pack_union(Arena& arena, const Range& model, std::vector<Range> ranges);

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Range operator[](std::size_t index) const { return Range::from(packed(index)); }
  Datum packed(std::size_t index) const;
  void append_to(std::vector<Range>& ranges) const;
  /// The smallest range that holds them all.
  Range hull() const;
  /// The empty range of their type.
  Range model() const;

 private:
  Multirange(Datum value, std::size_t size, bool is_range) : value_(value), size_(size), is_range_(is_range) {}

  Datum value_;
  std::size_t size_;
  bool is_range_;
};

/// The constructor of any multirange type, from nothing, a range or an array of ranges.
/// It takes the multirange type from the call's result type.
Datum construct_multirange(CallFrame& frame);

}  // namespace pgwisp
