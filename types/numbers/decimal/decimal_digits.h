#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

/// Powers of ten, digit counts and rounding division for machine integers.
namespace pgwisp {

/// The highest power of ten in a signed 64-bit integer.
inline constexpr int max_word_power = 18;

inline constexpr auto powers_of_ten = [] {
  std::array<std::int64_t, max_word_power + 1> powers{1};
  for (std::size_t index = 1; index < powers.size(); ++index) powers[index] = powers[index - 1] * 10;
  return powers;
}();

/// Of a value that is not negative; zero has no digits.
constexpr int count_digits(std::int64_t value) {
  const int guess = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(value))) * 1233 >> 12;
  return guess + static_cast<int>(value >= powers_of_ten[guess]);
}

/// Rounds half away from zero.
template <class Integer>
constexpr Integer divide_rounding(Integer dividend, Integer divisor) {
  const Integer quotient = dividend / divisor;
  const Integer remainder = dividend - quotient * divisor;
  const Integer rest = remainder < 0 ? -remainder : remainder;
  if (rest < (divisor < 0 ? -divisor : divisor) - rest) return quotient;
  return (dividend < 0) == (divisor < 0) ? quotient + 1 : quotient - 1;
}

/// Rounds towards negative infinity; the divisor is positive.
constexpr std::int64_t divide_flooring(std::int64_t dividend, std::int64_t divisor) {
  return dividend / divisor - static_cast<std::int64_t>(dividend % divisor < 0);
}

/// From 0 up to the divisor, which is positive.
constexpr std::int64_t floored_remainder(std::int64_t dividend, std::int64_t divisor) {
  const std::int64_t remainder = dividend % divisor;
  return remainder < 0 ? remainder + divisor : remainder;
}

/// PostgreSQL chooses result scales from a value's first nonzero group of four digits, counted from the point.
struct LeadingGroup {
  /// The group's power of 10000.
  int weight = 0;
  int digits = 0;
};

inline constexpr int min_significant_digits = 16;
inline constexpr int max_chosen_scale = 1000;

/// The scale of an inexact result whose first digit is at about 10^`magnitude`.
constexpr int choose_scale(int magnitude, int argument_scale) {
  return std::min(std::max(min_significant_digits - magnitude, argument_scale), max_chosen_scale);
}

constexpr int quotient_scale(LeadingGroup dividend, LeadingGroup divisor, int argument_scale) {
  const int weight = dividend.weight - divisor.weight - static_cast<int>(dividend.digits <= divisor.digits);
  return choose_scale(weight * 4, argument_scale);
}

}  // namespace pgwisp
