#pragma once

#include <gmpxx.h>

#include "types/numbers/decimal/decimal_digits.h"
#include "types/numbers/decimal/numeric.h"

namespace pgwisp {

enum class Rounding : std::uint8_t { half_away, toward_zero, down, up };

/// A finite decimal of any size, for the work that does not fit `Numeric`'s fast paths. Its value is
/// `coefficient` times 10^-`scale`, and the scale may be negative. Sums and products are exact.
struct BigDecimal {
  mpz_class coefficient;
  int scale = 0;

  BigDecimal() = default;
  BigDecimal(mpz_class digits, int decimals) : coefficient(std::move(digits)), scale(decimals) {}
  explicit BigDecimal(Int128 digits, int decimals = 0);
  /// The value must be finite.
  explicit BigDecimal(Numeric value);

  /// Raises 22003 if the value is too large for the type. It checks interrupts, for the work that made the value.
  Numeric to_numeric(Arena& arena) const;
  /// Infinite or zero outside the range of a double.
  double approximate() const;

  int sign() const { return sgn(coefficient); }
  /// The power of ten of the first digit of a nonzero value.
  int magnitude() const;
  /// The first `count` digits, at most 18, of a nonzero value, without its sign.
  std::int64_t leading_digits(int count) const;
  LeadingGroup leading_group() const;
  bool is_integer() const;

  BigDecimal rescaled(int new_scale, Rounding rounding = Rounding::half_away) const;
  /// Drops every trailing zero, which may make the scale negative.
  BigDecimal normalized() const;
  BigDecimal absolute() const { return {abs(coefficient), scale}; }
  /// Raises 22012 if the divisor is zero.
  BigDecimal divided(const BigDecimal& divisor, int result_scale, Rounding rounding = Rounding::half_away) const;
  /// The scale that `/` gives the quotient.
  int scale_of_quotient(const BigDecimal& divisor) const;
  /// Correctly rounded; the value must not be negative.
  BigDecimal square_root(int result_scale) const;
};

BigDecimal operator+(const BigDecimal& left, const BigDecimal& right);
BigDecimal operator-(const BigDecimal& left, const BigDecimal& right);
BigDecimal operator*(const BigDecimal& left, const BigDecimal& right);
/// -1, 0 or 1.
int compare(const BigDecimal& left, const BigDecimal& right);

}  // namespace pgwisp
