#pragma once

#include <span>
#include <vector>

#include "types/type.h"

namespace pgwisp::storage {

/// How varied the values of a column, or of several together, are in a whole table.
struct Spread {
  /// Without NULL.
  double distinct = 0;
  double null_share = 0;
  /// The share of all rows that have the commonest value; 0 unless the sample can tell that it is common.
  double top_share = 0;

  /// From a hash for each of the `sampled` rows that have no NULL.
  static Spread of(std::vector<std::uint64_t> hashes, std::size_t sampled, double table_rows);
};

/// A value that a sample has less often than this may be there by chance.
inline constexpr std::size_t fewest_telling_rows = 4;

/// About how many values `population` rows have, if `sampled` of them have `seen`, of which `singles` occur once.
double estimate_distinct(std::size_t sampled, std::size_t seen, std::size_t singles, double population);

/// One end of a range of values; open if `value` is NULL.
struct ValueBound {
  Datum value = Datum::null();
  bool inclusive = true;
};

/// The values that a sample has in one column, in their order. It borrows them.
class Distribution {
 public:
  struct Group {
    Datum value;
    std::size_t rows;
    /// The rows that have a smaller value.
    std::size_t rows_before;
  };

  /// The type must have an order.
  Distribution(std::vector<Datum> values, const TypeOps& ops, const Collation* collation);

  /// The rows of the sample, with those that have NULL.
  std::size_t size() const { return size_; }
  std::size_t known_rows() const { return groups_.empty() ? 0 : groups_.back().rows_before + groups_.back().rows; }
  std::span<const Group> groups() const { return groups_; }
  /// The place of the first group whose value is no smaller.
  std::size_t place_of(Datum value) const;
  std::size_t rows_equal_to(Datum value) const;
  std::size_t rows_between(ValueBound lower, ValueBound upper) const;

 private:
  std::size_t rows_below(Datum value, bool or_equal) const;

  const TypeOps& ops_;
  const Collation* collation_;
  std::size_t size_;
  std::vector<Group> groups_;
};

}  // namespace pgwisp::storage
