#pragma once

#include "types/numbers/decimal/big_decimal.h"

namespace pgwisp {

/// An exact running total of numerics. Small ones of one scale cost a 128-bit addition each.
class NumericSum {
 public:
  void add(Numeric value) {
    if (value.is_small() && value.scale() == scale_) [[likely]] {
      recent_ += value.coefficient();
    } else {
      add_uncommon(value);
    }
  }

  /// Exactly, even where the square is no numeric. The value must be finite.
  void add_square(Numeric value);

  /// Set once a NaN or an infinity has been added; it is then the sum.
  const std::optional<Numeric>& special() const { return special_; }
  /// Of the finite values.
  BigDecimal finite_total() const { return earlier_ + BigDecimal(recent_, scale_); }
  Numeric total(Arena& arena) const;

 private:
  void add_uncommon(Numeric value);

  /// It cannot overflow in fewer than 2^64 additions.
  Int128 recent_ = 0;
  int scale_ = 0;
  std::optional<Numeric> special_;
  BigDecimal earlier_;
};

}  // namespace pgwisp
