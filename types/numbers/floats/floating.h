#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <string_view>

#include "types/numbers/number_errors.h"

/// Text forms, order and checked arithmetic of real and double precision.
namespace pgwisp {

inline constexpr std::size_t float_text_room = 48;

/// The input function of the float type of this width.
template <std::floating_point T>
T parse_float(std::string_view text);
/// With positive `extra_digits`, the shortest text that reads back as the value. Needs `float_text_room` bytes.
template <std::floating_point T>
char* write_float(char* out, T value, int extra_digits = 1);

/// NaN equals itself and is above all else.
inline int compare_doubles(double left, double right) {
  if (left < right) return -1;
  if (left > right) return 1;
  return static_cast<int>(std::isnan(left)) - static_cast<int>(std::isnan(right));
}

/// Raises 22003 if the result is infinite or zero though the arguments give no cause for that.
template <std::floating_point T>
T check_float(T result, bool may_be_infinite, bool may_be_zero = true) {
  if (std::isinf(result) && !may_be_infinite) [[unlikely]]
    raise_float_overflow();
  if (result == 0 && !may_be_zero) [[unlikely]]
    raise_float_underflow();
  return result;
}

template <class Left, class Right>
auto add_floats(Left left, Right right) {
  return check_float(left + right, std::isinf(left) || std::isinf(right));
}

template <class Left, class Right>
auto subtract_floats(Left left, Right right) {
  return check_float(left - right, std::isinf(left) || std::isinf(right));
}

template <class Left, class Right>
auto multiply_floats(Left left, Right right) {
  return check_float(left * right, std::isinf(left) || std::isinf(right), left == 0 || right == 0);
}

template <class Left, class Right>
auto divide_floats(Left left, Right right) {
  if (right == 0 && !std::isnan(left)) raise_division_by_zero();
  return check_float(left / right, std::isinf(left), left == 0 || std::isinf(right));
}

}  // namespace pgwisp
