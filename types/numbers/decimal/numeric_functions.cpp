// The functions of numeric whose results are exact.
#include "base/sql_error.h"
#include "types/define_comparisons.h"
#include "types/numbers/decimal/big_decimal.h"
#include "types/numbers/number_errors.h"

namespace pgwisp {
namespace {

Numeric round_to_integer(Arena& arena, Numeric value) { return numeric::round(arena, value, 0); }
Numeric truncate_to_integer(Arena& arena, Numeric value) { return numeric::truncate(arena, value, 0); }
Numeric increment(Arena& arena, Numeric value) { return numeric::add(arena, value, Numeric::small(1)); }
Numeric sign(Numeric value) { return value.is_nan() ? value : Numeric::small(value.sign()); }

std::optional<std::int32_t> scale(Numeric value) {
  return value.is_finite() ? std::optional(value.scale()) : std::nullopt;
}

std::optional<std::int32_t> min_scale(Numeric value) {
  if (!value.is_finite()) return std::nullopt;
  return std::max(BigDecimal(value).normalized().scale, 0);
}

Numeric trim_scale(Arena& arena, Numeric value) {
  return numeric::truncate(arena, value, min_scale(value).value_or(0));
}

Numeric divide_truncating(Arena& arena, Numeric left, Numeric right) {
  if (!left.is_finite() || !right.is_finite()) return numeric::divide(arena, left, right);
  return BigDecimal(left).divided(BigDecimal(right), 0, Rounding::toward_zero).to_numeric(arena);
}

/// Applies an integer operation to the two coefficients at their common scale.
template <void (*Operation)(mpz_ptr, mpz_srcptr, mpz_srcptr)>
Numeric on_common_scale(Arena& arena, Numeric left, Numeric right) {
  if (!left.is_finite() || !right.is_finite()) return Numeric::nan();
  BigDecimal result = BigDecimal(left).rescaled(std::max(left.scale(), right.scale()));
  const BigDecimal other = BigDecimal(right).rescaled(result.scale);
  Operation(result.coefficient.get_mpz_t(), result.coefficient.get_mpz_t(), other.coefficient.get_mpz_t());
  return result.to_numeric(arena);
}

Numeric factorial(Arena& arena, std::int64_t count) {
  constexpr std::int64_t largest_that_fits = 32177;
  if (count < 0) throw SqlError(SqlState::numeric_value_out_of_range, "factorial of a negative number is undefined");
  if (count > largest_that_fits) raise_numeric_overflow();
  return BigDecimal(mpz_class::factorial(count), 0).to_numeric(arena);
}

bool in_range(Arena& arena, Numeric value, Numeric base, Numeric offset, bool preceding, bool less) {
  if (offset.is_nan() || offset.sign() < 0) raise_invalid_frame_offset();
  const bool has_nan = value.is_nan() || base.is_nan();
  const Numeric bound = has_nan ? base : numeric::add(arena, base, preceding ? numeric::negate(offset) : offset);
  // Infinitely far from an infinity, in the other direction: every number is within the frame.
  if (bound.is_nan() && !has_nan) return true;
  return satisfies(less ? Comparison::less_equal : Comparison::greater_equal, numeric::compare(value, bound));
}

constexpr auto functions = builtins(
    function<numeric::absolute>("abs"), function<sign>("sign"), function<numeric::round>("round"),
    function<round_to_integer>("round"), function<numeric::truncate>("trunc"), function<truncate_to_integer>("trunc"),
    function<numeric::floor>("floor"), function<numeric::ceiling>("ceil"), function<numeric::ceiling>("ceiling"),
    function<numeric::modulo>("mod"), function<divide_truncating>("div"),
    function<divide_truncating>("numeric_div_trunc"), function<increment>("numeric_inc"), function<scale>("scale"),
    function<min_scale>("min_scale"), function<trim_scale>("trim_scale"), function<on_common_scale<mpz_gcd>>("gcd"),
    function<on_common_scale<mpz_lcm>>("lcm"), function<factorial>("factorial"), function<in_range>("in_range"));

}  // namespace

extern constinit const Module numeric_functions_module{.functions = functions};

}  // namespace pgwisp
