#include "types/numbers/decimal/big_decimal.h"

#include <cmath>

#include "base/arena.h"
#include "runtime/interrupts.h"
#include "types/numbers/number_errors.h"

namespace pgwisp {
namespace {

static_assert(GMP_LIMB_BITS == 64);

mpz_class power_of_ten(int exponent) {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, exponent);
  return power;
}

mpz_class shifted_left(const mpz_class& value, int digits) {
  if (digits <= max_word_power) return value * powers_of_ten[digits];
  return value * power_of_ten(digits);
}

mpz_class divide(const mpz_class& dividend, const mpz_class& divisor, Rounding rounding) {
  mpz_class quotient;
  mpz_class remainder;
  mpz_tdiv_qr(quotient.get_mpz_t(), remainder.get_mpz_t(), dividend.get_mpz_t(), divisor.get_mpz_t());
  const int direction = sgn(remainder) * sgn(divisor);
  remainder <<= 1;
  const bool moves_away = rounding == Rounding::half_away ? mpz_cmpabs(remainder.get_mpz_t(), divisor.get_mpz_t()) >= 0
                                                          : rounding == (direction < 0 ? Rounding::down : Rounding::up);
  if (moves_away) quotient += direction;
  return quotient;
}

void assign_limbs(mpz_class& target, const void* limbs, std::size_t count, bool negative) {
  const auto size = static_cast<mp_size_t>(count);
  std::memcpy(mpz_limbs_write(target.get_mpz_t(), size), limbs, count * sizeof(mp_limb_t));
  mpz_limbs_finish(target.get_mpz_t(), negative ? -size : size);
}

}  // namespace

BigDecimal::BigDecimal(Int128 digits, int decimals) : scale(decimals) {
  const auto bits = static_cast<unsigned __int128>(digits);
  const unsigned __int128 limbs = digits < 0 ? -bits : bits;
  assign_limbs(coefficient, &limbs, 2, digits < 0);
}

BigDecimal::BigDecimal(Numeric value) : scale(value.scale()) {
  if (value.is_small()) {
    coefficient = value.coefficient();
  } else {
    const std::size_t count = value.limbs().size() / sizeof(mp_limb_t);
    assign_limbs(coefficient, value.limbs().data(), count, value.sign() < 0);
  }
}

Numeric BigDecimal::to_numeric(Arena& arena) const {
  check_interrupts(static_cast<int>(mpz_size(coefficient.get_mpz_t())));
  if (sign() == 0) return Numeric::small(0, std::max(scale, 0));
  // The estimate of the digits is exact or one too high.
  const auto estimate = static_cast<std::int64_t>(mpz_sizeinbase(coefficient.get_mpz_t(), 10)) - scale;
  if (estimate > Numeric::max_integer_digits && magnitude() >= Numeric::max_integer_digits) raise_numeric_overflow();
  if (scale < 0) return rescaled(0).to_numeric(arena);
  if (mpz_sizeinbase(coefficient.get_mpz_t(), 2) < 64) return Numeric::small(coefficient.get_si(), scale);
  const std::string_view limbs(reinterpret_cast<const char*>(mpz_limbs_read(coefficient.get_mpz_t())),
                               mpz_size(coefficient.get_mpz_t()) * sizeof(mp_limb_t));
  return Numeric::big(arena.copy(limbs), sign() < 0, scale);
}

double BigDecimal::approximate() const {
  if (sign() == 0) return 0;
  const int exponent = magnitude() + 1 - max_word_power;
  const std::string text = std::to_string(sign() * leading_digits(max_word_power)) + 'e' + std::to_string(exponent);
  return std::strtod(text.c_str(), nullptr);
}

int BigDecimal::magnitude() const {
  const int highest = static_cast<int>(mpz_sizeinbase(coefficient.get_mpz_t(), 10)) - 1;
  const bool is_exact = mpz_cmpabs(coefficient.get_mpz_t(), power_of_ten(highest).get_mpz_t()) >= 0;
  return (is_exact ? highest : highest - 1) - scale;
}

std::int64_t BigDecimal::leading_digits(int count) const {
  return std::abs(rescaled(count - 1 - magnitude(), Rounding::toward_zero).coefficient.get_si());
}

LeadingGroup BigDecimal::leading_group() const {
  if (sign() == 0) return {};
  const int power = magnitude();
  return {power >> 2, static_cast<int>(leading_digits((power & 3) + 1))};
}

bool BigDecimal::is_integer() const {
  return scale <= 0 || mpz_divisible_p(coefficient.get_mpz_t(), power_of_ten(scale).get_mpz_t()) != 0;
}

BigDecimal BigDecimal::rescaled(int new_scale, Rounding rounding) const {
  if (new_scale >= scale) return {shifted_left(coefficient, new_scale - scale), new_scale};
  return {divide(coefficient, power_of_ten(scale - new_scale), rounding), new_scale};
}

BigDecimal BigDecimal::normalized() const {
  if (sign() == 0) return {};
  BigDecimal result;
  const mpz_class ten = 10;
  const mp_bitcnt_t zeros = mpz_remove(result.coefficient.get_mpz_t(), coefficient.get_mpz_t(), ten.get_mpz_t());
  result.scale = scale - static_cast<int>(zeros);
  return result;
}

BigDecimal BigDecimal::divided(const BigDecimal& divisor, int result_scale, Rounding rounding) const {
  if (divisor.sign() == 0) raise_division_by_zero();
  const int shift = result_scale + divisor.scale - scale;
  if (shift >= 0) return {divide(shifted_left(coefficient, shift), divisor.coefficient, rounding), result_scale};
  return {divide(coefficient, shifted_left(divisor.coefficient, -shift), rounding), result_scale};
}

int BigDecimal::scale_of_quotient(const BigDecimal& divisor) const {
  return quotient_scale(leading_group(), divisor.leading_group(), std::max(scale, divisor.scale));
}

BigDecimal BigDecimal::square_root(int result_scale) const {
  const BigDecimal square = rescaled(2 * (result_scale + 1), Rounding::toward_zero);
  return BigDecimal(sqrt(square.coefficient), result_scale + 1).rescaled(result_scale);
}

BigDecimal operator+(const BigDecimal& left, const BigDecimal& right) {
  if (left.scale < right.scale) return right + left;
  return {left.coefficient + shifted_left(right.coefficient, left.scale - right.scale), left.scale};
}

BigDecimal operator-(const BigDecimal& left, const BigDecimal& right) {
  return left + BigDecimal(-right.coefficient, right.scale);
}

BigDecimal operator*(const BigDecimal& left, const BigDecimal& right) {
  return {left.coefficient * right.coefficient, left.scale + right.scale};
}

int compare(const BigDecimal& left, const BigDecimal& right) { return (left - right).sign(); }

}  // namespace pgwisp
