// Exact arithmetic on numeric. Each operation tries 128-bit integers first, and GMP only after that.
#include "types/numbers/decimal/numeric.h"

#include <limits>

#include "base/arena.h"
#include "types/hash.h"
#include "types/numbers/decimal/big_decimal.h"
#include "types/numbers/number_errors.h"

namespace pgwisp::numeric {
namespace {

/// Two coefficients at one scale.
struct Aligned {
  Int128 left;
  Int128 right;
  int scale;
};

[[gnu::always_inline]] inline std::optional<Aligned> align(Numeric left, Numeric right) {
  const int gap = left.scale() - right.scale();
  if (!left.is_small() || !right.is_small() || std::abs(gap) > max_word_power) return std::nullopt;
  if (gap >= 0) return Aligned{left.coefficient(), Int128{right.coefficient()} * powers_of_ten[gap], left.scale()};
  return Aligned{Int128{left.coefficient()} * powers_of_ten[-gap], right.coefficient(), right.scale()};
}

bool both_finite(Numeric left, Numeric right) { return left.is_finite() && right.is_finite(); }

/// An infinity of this sign, or NaN for 0.
Numeric special(int sign) { return sign == 0 ? Numeric::nan() : Numeric::infinity(sign < 0); }

int rank(Numeric value) { return value.is_finite() ? 0 : value.is_nan() ? 2 : value.sign(); }

LeadingGroup leading_group(Numeric small) {
  const std::int64_t digits = std::abs(small.coefficient());
  if (digits == 0) return {};
  const int count = count_digits(digits);
  const int power = count - 1 - small.scale();
  const int excess = count - (power & 3) - 1;
  return {power >> 2, static_cast<int>(excess >= 0 ? digits / powers_of_ten[excess] : digits * powers_of_ten[-excess])};
}

std::optional<Numeric> divide_small(Arena& arena, Numeric left, Numeric right) {
  const int scale = quotient_scale(leading_group(left), leading_group(right), std::max(left.scale(), right.scale()));
  const int shift = scale + right.scale() - left.scale();
  if (shift < 0 || shift > 2 * max_word_power || count_digits(std::abs(left.coefficient())) + shift > 38)
    return std::nullopt;
  const Int128 dividend = Int128{left.coefficient()} * powers_of_ten[shift / 2] * powers_of_ten[shift - shift / 2];
  return of_integer(arena, divide_rounding<Int128>(dividend, right.coefficient()), scale);
}

std::int64_t drop_digits(std::int64_t coefficient, int count, Rounding rounding) {
  const std::int64_t unit = powers_of_ten[count];
  switch (rounding) {
    case Rounding::half_away: return divide_rounding(coefficient, unit);
    case Rounding::down: return divide_flooring(coefficient, unit);
    case Rounding::up: return -divide_flooring(-coefficient, unit);
    default: return coefficient / unit;
  }
}

Numeric rescale(Arena& arena, Numeric value, int scale, Rounding rounding) {
  if (!value.is_finite() || scale == value.scale()) return value;
  scale = std::clamp(scale, -Numeric::max_integer_digits - 1, Numeric::max_scale);
  const int gap = scale - value.scale();
  if (!value.is_small() || scale < 0 || std::abs(gap) > max_word_power)
    return BigDecimal(value).rescaled(scale, rounding).to_numeric(arena);
  if (gap >= 0) return of_integer(arena, Int128{value.coefficient()} * powers_of_ten[gap], scale);
  return Numeric::small(drop_digits(value.coefficient(), -gap, rounding), scale);
}

std::uint64_t hash_small(std::int64_t coefficient, int scale) {
  if (coefficient == 0) return hash_word(0);
  for (; coefficient % 10 == 0; --scale) coefficient /= 10;
  return hash_word(hash_combine(coefficient, scale));
}

}  // namespace

Numeric of_integer(Arena& arena, Int128 coefficient, int scale) {
  constexpr std::int64_t limit = std::numeric_limits<std::int64_t>::max();
  if (coefficient >= -limit && coefficient <= limit) [[likely]]
    return Numeric::small(static_cast<std::int64_t>(coefficient), scale);
  const auto bits = static_cast<unsigned __int128>(coefficient);
  const unsigned __int128 limbs = coefficient < 0 ? -bits : bits;
  const std::string_view bytes(reinterpret_cast<const char*>(&limbs), limbs >> 64 == 0 ? 8 : 16);
  return Numeric::big(arena.copy(bytes), coefficient < 0, scale);
}

std::optional<std::int64_t> to_int64(Numeric value) {
  if (!value.is_finite()) return std::nullopt;
  if (value.is_small() && value.scale() <= max_word_power)
    return divide_rounding(value.coefficient(), powers_of_ten[value.scale()]);
  const mpz_class rounded = BigDecimal(value).rescaled(0).coefficient;
  return rounded.fits_slong_p() ? std::optional(rounded.get_si()) : std::nullopt;
}

int compare(Numeric left, Numeric right) {
  if (const auto pair = align(left, right))
    return static_cast<int>(pair->left > pair->right) - static_cast<int>(pair->left < pair->right);
  if (!both_finite(left, right)) return std::clamp(rank(left) - rank(right), -1, 1);
  if (left.sign() != right.sign()) return left.sign() < right.sign() ? -1 : 1;
  return pgwisp::compare(BigDecimal(left), BigDecimal(right));
}

std::uint64_t hash(Numeric value) {
  if (value.is_small()) return hash_small(value.coefficient(), value.scale());
  if (!value.is_finite()) return hash_word(rank(value));
  const BigDecimal shortest = BigDecimal(value).normalized();
  // A remainder by a modulus above every small coefficient leaves those as they are.
  const std::uint64_t residue = mpz_tdiv_ui(shortest.coefficient.get_mpz_t(), (std::uint64_t{1} << 63) + 29);
  return hash_small(static_cast<std::int64_t>(value.sign() < 0 ? 0 - residue : residue), shortest.scale);
}

Numeric add(Arena& arena, Numeric left, Numeric right) {
  if (const auto pair = align(left, right)) return of_integer(arena, pair->left + pair->right, pair->scale);
  if (both_finite(left, right)) return (BigDecimal(left) + BigDecimal(right)).to_numeric(arena);
  return left.is_nan() || right.is_nan() ? Numeric::nan() : special(rank(left) + rank(right));
}

Numeric subtract(Arena& arena, Numeric left, Numeric right) { return add(arena, left, negate(right)); }

Numeric multiply(Arena& arena, Numeric left, Numeric right) {
  const int scale = left.scale() + right.scale();
  if (left.is_small() && right.is_small() && scale <= Numeric::max_scale)
    return of_integer(arena, Int128{left.coefficient()} * right.coefficient(), scale);
  if (!both_finite(left, right)) return special(left.sign() * right.sign());
  return (BigDecimal(left) * BigDecimal(right)).rescaled(std::min(scale, Numeric::max_scale)).to_numeric(arena);
}

Numeric divide(Arena& arena, Numeric left, Numeric right) {
  if (left.is_nan() || right.is_nan()) return Numeric::nan();
  if (right.is_zero()) raise_division_by_zero();
  if (right.is_infinite()) return left.is_finite() ? Numeric() : Numeric::nan();
  if (left.is_infinite()) return special(left.sign() * right.sign());
  if (left.is_small() && right.is_small()) {
    if (const std::optional<Numeric> quotient = divide_small(arena, left, right)) return *quotient;
  }
  const BigDecimal dividend(left);
  const BigDecimal divisor(right);
  return dividend.divided(divisor, dividend.scale_of_quotient(divisor)).to_numeric(arena);
}

Numeric modulo(Arena& arena, Numeric left, Numeric right) {
  if (left.is_nan() || right.is_nan()) return Numeric::nan();
  if (right.is_zero()) raise_division_by_zero();
  if (const auto pair = align(left, right)) return of_integer(arena, pair->left % pair->right, pair->scale);
  if (left.is_infinite()) return Numeric::nan();
  if (right.is_infinite()) return left;
  const BigDecimal dividend(left);
  const BigDecimal divisor(right);
  return (dividend - divisor * dividend.divided(divisor, 0, Rounding::toward_zero)).to_numeric(arena);
}

Numeric negate(Numeric value) {
  if (value.is_small()) return Numeric::small(-value.coefficient(), value.scale());
  if (!value.is_finite()) return special(-value.sign());
  return Numeric::big(value.limbs(), value.sign() > 0, value.scale());
}

Numeric absolute(Numeric value) { return value.sign() < 0 ? negate(value) : value; }

Numeric round(Arena& arena, Numeric value, std::int32_t scale) {
  return rescale(arena, value, scale, Rounding::half_away);
}

Numeric truncate(Arena& arena, Numeric value, std::int32_t scale) {
  return rescale(arena, value, scale, Rounding::toward_zero);
}

Numeric floor(Arena& arena, Numeric value) { return rescale(arena, value, 0, Rounding::down); }
Numeric ceiling(Arena& arena, Numeric value) { return rescale(arena, value, 0, Rounding::up); }

}  // namespace pgwisp::numeric
