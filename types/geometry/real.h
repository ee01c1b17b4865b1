#pragma once

#include <compare>

#include "types/numbers/floats/floating.h"
#include "types/sql_value.h"

namespace pgwisp::geometry {

/// A double that computes and compares as SQL's double precision does: overflow, underflow and division by zero raise
/// errors, and NaN equals itself and is above all else. Clients see every digit, so the order of a formula's steps
/// counts.
struct Real {
  static constexpr Oid type_oid = oid::float8;
  double value;

  Real() = default;
  constexpr Real(double number) : value(number) {}
  static Real from(Datum datum) { return datum.real(); }
  Datum to_datum() const { return Datum::of_double(value); }

  bool is_nan() const { return std::isnan(value); }
  Real magnitude() const { return std::abs(value); }
  /// The same, but never minus zero.
  Real with_plain_zero() const { return value == 0 ? 0 : value; }

  Real operator-() const { return -value; }
  friend Real operator+(Real left, Real right) { return add_floats(left.value, right.value); }
  friend Real operator-(Real left, Real right) { return subtract_floats(left.value, right.value); }
  friend Real operator*(Real left, Real right) { return multiply_floats(left.value, right.value); }
  friend Real operator/(Real left, Real right) { return divide_floats(left.value, right.value); }
  friend bool operator==(Real left, Real right) { return compare_doubles(left.value, right.value) == 0; }
  friend std::weak_ordering operator<=>(Real left, Real right) {
    return compare_doubles(left.value, right.value) <=> 0;
  }
};

/// Of equal ones, such as the two zeros, these give the second.
inline Real lesser(Real left, Real right) { return left < right ? left : right; }
inline Real greater(Real left, Real right) { return left > right ? left : right; }

/// The length of a vector, whose squares may be out of range.
inline Real hypotenuse(Real x, Real y) {
  if (std::isinf(x.value) || std::isinf(y.value)) return HUGE_VAL;
  const double longer = greater(x.magnitude(), y.magnitude()).value;
  const double shorter = lesser(x.magnitude(), y.magnitude()).value;
  if (shorter == 0) return longer;
  const double ratio = shorter / longer;
  return check_float(longer * std::sqrt(1 + ratio * ratio), false);
}

/// Most geometric operators take numbers within `tolerance` of each other for equal. None of these holds for NaN.
namespace roughly {

inline constexpr double tolerance = 1e-6;

inline bool zero(Real number) { return std::abs(number.value) <= tolerance; }
inline bool equal(Real left, Real right) { return left.value == right.value || zero(left.value - right.value); }
inline bool unequal(Real left, Real right) { return std::abs(left.value - right.value) > tolerance; }
inline bool less(Real left, Real right) { return left.value + tolerance < right.value; }
inline bool at_most(Real left, Real right) { return left.value <= right.value + tolerance; }
inline bool more(Real left, Real right) { return right.value + tolerance < left.value; }
inline bool at_least(Real left, Real right) { return right.value <= left.value + tolerance; }

}  // namespace roughly
}  // namespace pgwisp::geometry
