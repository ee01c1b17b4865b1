#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "types/datum.h"
#include "types/oid.h"

namespace pgwisp {

class Buffer;

using Int128 = __int128;

/// A numeric value: an integer coefficient times 10^-scale, where the scale is the number of decimals shown.
/// A coefficient of up to 63 bits is always inline ("small"); a larger one borrows its magnitude's limbs.
class Numeric {
 public:
  static constexpr Oid type_oid = oid::numeric;
  static constexpr int max_scale = 16383;
  static constexpr int max_integer_digits = 131072;

  /// Zero.
  constexpr Numeric() : datum_(Datum::of_words(0, 0)) {}
  static constexpr Numeric from(Datum value) { return Numeric(value); }
  constexpr Datum to_datum() const { return datum_; }

  /// The coefficient must not be INT64_MIN; `numeric::of_integer` takes any.
  static constexpr Numeric small(std::int64_t coefficient, int scale = 0) {
    return Numeric(Datum::of_words(coefficient, 0, scale));
  }
  /// Little-endian 64-bit limbs with no leading zero, of a magnitude over 63 bits.
  static Numeric big(std::string_view limbs, bool negative, int scale) {
    return Numeric(Datum::of_bytes(limbs, scale | (negative ? negative_flag : 0)));
  }
  static constexpr Numeric nan() { return Numeric(Datum::of_words(0, 0, special_flag)); }
  static constexpr Numeric infinity(bool negative) {
    return Numeric(Datum::of_words(negative ? -1 : 1, 0, special_flag));
  }

  constexpr bool is_finite() const { return (datum_.extra() & special_flag) == 0; }
  constexpr bool is_nan() const { return !is_finite() && datum_.integer() == 0; }
  constexpr bool is_infinite() const { return !is_finite() && datum_.integer() != 0; }
  constexpr bool is_small() const { return is_finite() && !datum_.borrows(); }
  constexpr bool is_zero() const { return is_small() && datum_.integer() == 0; }
  /// -1, 0 or 1; NaN gives 0.
  constexpr int sign() const {
    if (datum_.borrows()) return (datum_.extra() & negative_flag) != 0 ? -1 : 1;
    return static_cast<int>(datum_.integer() > 0) - static_cast<int>(datum_.integer() < 0);
  }
  constexpr int scale() const { return static_cast<int>(datum_.extra() & scale_mask); }
  /// Of a small value.
  constexpr std::int64_t coefficient() const { return datum_.integer(); }
  /// Of a finite value that is not small.
  std::string_view limbs() const { return datum_.bytes(); }

 private:
  static constexpr std::uint32_t scale_mask = 0xffff;
  static constexpr std::uint32_t negative_flag = 1 << 16;
  static constexpr std::uint32_t special_flag = 1 << 17;

  explicit constexpr Numeric(Datum value) : datum_(value) {}

  Datum datum_;
};

/// Operations with PostgreSQL's result scales and errors. A result may borrow from the arena or an argument.
namespace numeric {

Numeric of_integer(Arena& arena, Int128 coefficient, int scale = 0);
/// Keeps 15 significant digits, as the cast does.
Numeric of_double(Arena& arena, double value);
/// Rounds half away from zero; nothing if the value is not finite or does not fit.
std::optional<std::int64_t> to_int64(Numeric value);
/// Raises 22003 if the value is out of range.
double to_double(Numeric value);

/// The type's input function, without a modifier.
Numeric parse(Arena& arena, std::string_view text);
void write(Buffer& out, Numeric value);
std::string to_string(Numeric value);
/// The type modifier of numeric(precision, scale).
std::int32_t modifier(int precision, int scale);
/// Rounds to the modifier's scale, and raises 22003 past its precision.
Numeric apply_modifier(Arena& arena, Numeric value, std::int32_t typmod);

/// NaN equals itself and is above all else.
int compare(Numeric left, Numeric right);
/// Equal values hash alike whatever their scales.
std::uint64_t hash(Numeric value);

Numeric add(Arena& arena, Numeric left, Numeric right);
Numeric subtract(Arena& arena, Numeric left, Numeric right);
Numeric multiply(Arena& arena, Numeric left, Numeric right);
Numeric divide(Arena& arena, Numeric left, Numeric right);
Numeric modulo(Arena& arena, Numeric left, Numeric right);
Numeric negate(Numeric value);
Numeric absolute(Numeric value);
Numeric round(Arena& arena, Numeric value, std::int32_t scale);
Numeric truncate(Arena& arena, Numeric value, std::int32_t scale);
Numeric floor(Arena& arena, Numeric value);
Numeric ceiling(Arena& arena, Numeric value);

}  // namespace numeric
}  // namespace pgwisp
