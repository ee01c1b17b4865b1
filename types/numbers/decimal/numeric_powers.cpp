// Roots, logarithms and powers of numeric. Each is worked out with guard digits, and then rounded to the
// scale that PostgreSQL would choose.
#include <cmath>
#include <numbers>

#include "runtime/interrupts.h"
#include "types/define.h"
#include "types/numbers/changes.h"
#include "types/numbers/decimal/big_decimal.h"
#include "types/numbers/number_errors.h"

namespace pgwisp {
namespace {

constexpr int guard_digits = 24;
/// The magnitude from which an exponent of e overflows, or gives zero.
constexpr double exponent_limit = 6000;

BigDecimal one() { return BigDecimal(1); }
bool is_near_one(const BigDecimal& value) { return compare((value - one()).absolute(), BigDecimal(1, 1)) <= 0; }

/// The Taylor series of a fraction of the exponent, squared back up.
BigDecimal exponential(const BigDecimal& exponent, int scale) {
  const double estimate = exponent.approximate();
  if (estimate >= exponent_limit) raise_numeric_overflow();
  if (estimate <= -exponent_limit) return BigDecimal(0, scale);
  const int halvings = std::max(std::ilogb(estimate), -8) + 8;
  const int digits = scale + static_cast<int>(std::max(estimate, 0.0) * std::numbers::log10e) + halvings + guard_digits;
  const mpz_class unit = one().rescaled(digits).coefficient;
  const mpz_class fraction = exponent.rescaled(digits).coefficient >> halvings;

  mpz_class sum = unit;
  mpz_class term = fraction;
  for (int index = 2; term != 0; ++index) {
    check_interrupts(digits / 16);
    sum += term;
    term = term * fraction / unit / index;
  }
  for (int step = 0; step < halvings; ++step) sum = sum * sum / unit;
  return BigDecimal(sum, digits).rescaled(scale);
}

/// Square roots bring the value near 1, where ln(x) = 2 artanh((x - 1) / (x + 1)) converges quickly.
BigDecimal natural_logarithm(BigDecimal value, int scale) {
  const int digits = std::max(scale, 0) + guard_digits;
  int doublings = 1;
  for (; !is_near_one(value); ++doublings) value = value.square_root(digits - value.magnitude() / 2);
  const mpz_class unit = one().rescaled(digits).coefficient;
  mpz_class power = (value - one()).divided(value + one(), digits).coefficient;
  const mpz_class square = power * power / unit;

  mpz_class sum;
  for (int index = 1; power != 0; index += 2) {
    check_interrupts(digits / 16);
    sum += power / index;
    power = power * square / unit;
  }
  return BigDecimal(sum << doublings, digits).rescaled(scale);
}

/// About the power of ten of ln(value), from as few digits as PostgreSQL looks at, since it decides scales.
int logarithm_magnitude(const BigDecimal& value) {
  if (is_near_one(value)) {
    const BigDecimal distance = value - one();
    return distance.sign() == 0 ? 0 : distance.magnitude();
  }
  const int power = value.magnitude();
  const int count = (power & 3) + 5;
  const double estimate =
      std::log(static_cast<double>(value.leading_digits(count))) + (power + 1 - count) * std::numbers::ln10;
  return static_cast<int>(std::log10(std::abs(estimate)));
}

/// About the power of ten of a nonzero base to the exponent.
double power_magnitude(const BigDecimal& base, std::int64_t exponent) {
  const double base_power = std::log10(static_cast<double>(base.leading_digits(16))) + base.magnitude() - 15;
  return base_power * static_cast<double>(exponent);
}

int integer_power_scale(const BigDecimal& base, std::int64_t exponent, int exponent_scale) {
  if (!changes::scaled_integer_powers.apply()) return choose_scale(0, base.scale);
  const double magnitude = base.sign() == 0 ? 0 : std::clamp(power_magnitude(base, exponent), -2000.0, 2000.0);
  return choose_scale(static_cast<int>(magnitude), std::max(base.scale, exponent_scale));
}

/// Square and multiply, so that a result that has few enough digits is exact.
BigDecimal integer_power(BigDecimal base, std::int64_t exponent, int scale) {
  if (exponent == 0 || base.sign() == 0) return BigDecimal(exponent == 0 ? 1 : 0).rescaled(scale);
  const double result_power = power_magnitude(base, exponent);
  if (result_power > Numeric::max_integer_digits + 1) raise_numeric_overflow();
  if (result_power + 2 < -scale) return BigDecimal(0, scale);

  const int digits = scale + static_cast<int>(result_power) + 2 * guard_digits;
  const auto product = [digits](const BigDecimal& left, const BigDecimal& right) {
    check_interrupts(digits / 16);
    const BigDecimal exact = left * right;
    return exact.rescaled(std::min(exact.scale, digits - exact.magnitude()));
  };
  BigDecimal result = one();
  for (std::int64_t bits = std::abs(exponent); bits != 0; bits >>= 1) {
    if ((bits & 1) != 0) result = product(result, base);
    if (bits > 1) base = product(base, base);
  }
  return exponent < 0 ? one().divided(result, scale) : result.rescaled(scale);
}

BigDecimal power_of_positive(const BigDecimal& base, const BigDecimal& exponent) {
  const int base_magnitude = logarithm_magnitude(base);
  const int rough_scale = std::max(8 - base_magnitude, 0);
  const double estimate = (natural_logarithm(base, rough_scale) * exponent).rescaled(rough_scale).approximate();
  constexpr double rough_limit = exponent_limit + 20;
  if (estimate > rough_limit) raise_numeric_overflow();
  if (estimate < -rough_limit) return BigDecimal(0, max_chosen_scale);

  const auto magnitude = static_cast<int>(estimate * 0.434294481903252);
  const int scale = choose_scale(magnitude, std::max(base.scale, exponent.scale));
  const int digits = std::max(scale + magnitude, 0) - base_magnitude + guard_digits;
  return exponential(natural_logarithm(base, digits) * exponent, scale);
}

bool is_odd(const BigDecimal& integer) { return mpz_odd_p(integer.rescaled(0).coefficient.get_mpz_t()); }

Numeric power_with_special(Numeric base, Numeric exponent) {
  constexpr Numeric unit = Numeric::small(1);
  if (exponent.is_zero() || numeric::compare(base, unit) == 0) return unit;
  if (base.is_nan() || exponent.is_nan()) return Numeric::nan();
  const int size = numeric::compare(numeric::absolute(base), unit);
  if (size == 0) return unit;
  if (size != exponent.sign()) return {};
  return Numeric::infinity(base.sign() < 0 && exponent.is_finite() && is_odd(BigDecimal(exponent)));
}

Numeric power(Arena& arena, Numeric base, Numeric exponent) {
  if (base.is_zero() && exponent.sign() < 0) raise_zero_to_negative_power();
  const bool is_fractional = exponent.is_finite() && !BigDecimal(exponent).is_integer();
  if (base.sign() < 0 && is_fractional) raise_complex_power();
  if (!base.is_finite() || !exponent.is_finite()) return power_with_special(base, exponent);

  const std::optional<std::int64_t> whole = is_fractional ? std::nullopt : numeric::to_int64(exponent);
  if (whole && *whole == static_cast<std::int32_t>(*whole)) {
    const BigDecimal factor(base);
    return integer_power(factor, *whole, integer_power_scale(factor, *whole, exponent.scale())).to_numeric(arena);
  }
  if (base.is_zero()) return Numeric::small(0, min_significant_digits);
  const Numeric result = power_of_positive(BigDecimal(base).absolute(), BigDecimal(exponent)).to_numeric(arena);
  return base.sign() < 0 && is_odd(BigDecimal(exponent)) ? numeric::negate(result) : result;
}

Numeric square_root(Arena& arena, Numeric value) {
  if (value.sign() < 0) raise_root_of_negative();
  if (!value.is_finite()) return value;
  const BigDecimal square(value);
  return square.square_root(choose_scale(square.leading_group().weight * 2 + 1, value.scale())).to_numeric(arena);
}

Numeric exp_of(Arena& arena, Numeric value) {
  if (!value.is_finite()) return value.sign() < 0 ? Numeric() : value;
  const BigDecimal exponent(value);
  const double magnitude = std::clamp(exponent.approximate() * 0.434294481903252, -2000.0, 2000.0);
  return exponential(exponent, choose_scale(static_cast<int>(magnitude), value.scale())).to_numeric(arena);
}

void require_positive(Numeric value) {
  if (value.is_zero() || value.sign() < 0) raise_invalid_logarithm(value.is_zero());
}

Numeric ln_of(Arena& arena, Numeric value) {
  require_positive(value);
  if (!value.is_finite()) return value;
  const BigDecimal number(value);
  return natural_logarithm(number, choose_scale(logarithm_magnitude(number), value.scale())).to_numeric(arena);
}

Numeric log_of(Arena& arena, Numeric base, Numeric value) {
  if (base.is_nan() || value.is_nan()) return Numeric::nan();
  require_positive(base);
  require_positive(value);
  if (base.is_infinite()) return value.is_infinite() ? Numeric::nan() : Numeric();
  if (value.is_infinite()) return value;

  const int base_magnitude = logarithm_magnitude(BigDecimal(base));
  const int value_magnitude = logarithm_magnitude(BigDecimal(value));
  const int magnitude = value_magnitude - base_magnitude;
  const int scale = choose_scale(magnitude, std::max(base.scale(), value.scale()));
  const int digits = scale + magnitude + guard_digits;
  return natural_logarithm(BigDecimal(value), digits - value_magnitude)
      .divided(natural_logarithm(BigDecimal(base), std::max(digits, guard_digits) - base_magnitude), scale)
      .to_numeric(arena);
}

Numeric log10_of(Arena& arena, Numeric value) { return log_of(arena, Numeric::small(10), value); }

constexpr auto functions = builtins(
    function<square_root>("sqrt"), function<square_root>("numeric_sqrt"), function<exp_of>("exp"),
    function<exp_of>("numeric_exp"), function<ln_of>("ln"), function<ln_of>("numeric_ln"), function<log_of>("log"),
    function<log_of>("numeric_log"), function<log10_of>("log"), function<log10_of>("log10"), function<power>("power"),
    function<power>("pow"), function<power>("numeric_power").as_operator("^"));

}  // namespace

extern constinit const Module numeric_powers_module{.functions = functions};

}  // namespace pgwisp
