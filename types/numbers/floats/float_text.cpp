#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <limits>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "types/numbers/floats/floating.h"
#include "types/numbers/integers/integer_text.h"

namespace pgwisp {
namespace {

template <class T>
constexpr std::string_view type_name = sizeof(T) == 4 ? "real" : "double precision";

/// The C library also takes a plus sign and hexadecimal, and tells subnormal numbers from underflow.
template <class T>
T parse_uncommon(std::string_view text) {
  const std::string number(ascii::trim(text));
  char* end = nullptr;
  errno = 0;
  const T value = sizeof(T) == 4 ? std::strtof(number.c_str(), &end) : std::strtod(number.c_str(), &end);
  if (errno == ERANGE && (value == 0 || std::isinf(value))) {
    throw SqlError(SqlState::numeric_value_out_of_range, "\"{}\" is out of range for type {}",
                   std::string_view(number.c_str(), end), type_name<T>);
  }
  if (number.empty() || end != number.c_str() + number.size()) raise_invalid_text(type_name<T>, text);
  return value;
}

char* append(char* out, std::string_view text) { return std::ranges::copy(text, out).out; }

/// Whether scientific text denotes a value exactly halfway between two floats. Such a value is an odd
/// number with one bit more than the significand has, times a power of two.
template <class T>
bool is_halfway(std::string_view text) {
  const std::size_t mark = text.find('e');
  std::uint64_t digits = 0;
  int power = 0;
  std::from_chars(text.begin() + mark + 2, text.end(), power);
  for (const char digit : text.substr(0, mark)) {
    if (ascii::is_digit(digit)) digits = digits * 10 + (digit - '0');
  }
  if (const std::size_t point = text.find('.'); point != std::string_view::npos) power -= mark - point - 1;
  constexpr int bits = std::numeric_limits<T>::digits;
  std::uint64_t odd = digits >> std::countr_zero(digits);
  for (; power > 0 && odd >> (bits + 1) == 0; --power) odd *= 5;
  return power == 0 && odd >> bits == 1;
}

/// The shortest digits, except that PostgreSQL never relies on how the reader breaks a tie.
template <class T>
char* write_scientific(char* out, T value) {
  char* const limit = out + float_text_room;
  char* end = std::to_chars(out, limit, value, std::chars_format::scientific).ptr;
  if (std::abs(value) < T{1ULL << std::numeric_limits<T>::digits} || !is_halfway<T>({out, end})) return end;
  for (int decimals = 0;; ++decimals) {
    end = std::to_chars(out, limit, value, std::chars_format::scientific, decimals).ptr;
    T read_back = 0;
    std::from_chars(out, end, read_back);
    if (read_back == value && !is_halfway<T>({out, end})) return end;
  }
}

}  // namespace

template <std::floating_point T>
T parse_float(std::string_view text) {
  T value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() ? value : parse_uncommon<T>(text);
}

template <std::floating_point T>
char* write_float(char* out, T value, int extra_digits) {
  if (!std::isfinite(value)) return append(out, std::isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
  char* const limit = out + float_text_room;
  if (extra_digits <= 0) {
    const int digits = std::max(std::numeric_limits<T>::digits10 + extra_digits, 1);
    return std::to_chars(out, limit, static_cast<double>(value), std::chars_format::general, digits).ptr;
  }
  constexpr T positional_limit = sizeof(T) == 4 ? T{1e6} : static_cast<T>(1e15);
  const T magnitude = std::abs(value);
  if (magnitude >= positional_limit || (magnitude < static_cast<T>(1e-4) && magnitude != 0))
    return write_scientific(out, value);
  const auto whole = static_cast<std::int64_t>(value);
  if (whole != 0 && static_cast<T>(whole) == value) return write_int64(out, whole);
  return std::to_chars(out, limit, value, std::chars_format::fixed).ptr;
}

template float parse_float(std::string_view);
template double parse_float(std::string_view);
template char* write_float(char*, float, int);
template char* write_float(char*, double, int);

}  // namespace pgwisp
