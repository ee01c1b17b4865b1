#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/byte_order.h"

/// Writes integers in decimal at a cursor, and returns the cursor after the last digit. Eight digits are
/// made at once in a word, so the length of a number costs no branch within each group of eight.
namespace pgwisp {

/// The bytes that must be writable at the cursor. A writer may scribble up to 7 past its last digit,
/// but never past this room.
inline constexpr std::size_t int32_text_room = 11;
inline constexpr std::size_t int64_text_room = 20;

namespace integer_text_detail {

inline constexpr std::uint32_t group = 100'000'000;
inline constexpr std::uint64_t ascii_zeros = 0x3030'3030'3030'3030;

/// The digits of each value under 10^4, one to a byte, with the first in the lowest.
extern const std::array<std::uint32_t, 10'000> four_digits;

/// The same for a value under 10^8.
[[gnu::always_inline]] inline std::uint64_t spread_digits(std::uint64_t value) {
  const std::uint64_t high = value * 109'951'163 >> 40;
  return four_digits[high] | std::uint64_t{four_digits[value - high * 10'000]} << 32;
}

[[gnu::always_inline]] inline char* write_full_group(char* out, std::uint64_t value) {
  return store(out, spread_digits(value) | ascii_zeros);
}

/// By the place of a value's highest bit: what to add to the value to get its number of digits in the high half.
inline constexpr auto digit_counters = [] {
  std::array<std::uint64_t, 32> counters{};
  std::uint64_t digits = 1;
  std::uint64_t next_power = 10;
  for (std::size_t bit = 0; next_power <= group; ++bit) {
    counters[bit] = ((digits + 1) << 32) - next_power;
    if (next_power <= 2ULL << bit) {
      ++digits;
      next_power *= 10;
    }
  }
  return counters;
}();

// The length is found apart from the digits, since whatever is written next must wait for it.
[[gnu::always_inline]] inline char* write_first_group(char* out, std::uint64_t value) {
  const std::uint64_t length = (value + digit_counters[std::bit_width(value | 1) - 1]) >> 32;
  store(out, (spread_digits(value) | ascii_zeros) >> (64 - 8 * length));
  return out + length;
}

}  // namespace integer_text_detail

[[gnu::always_inline]] inline char* write_uint32(char* out, std::uint32_t value) {
  using namespace integer_text_detail;
  if (value < group) return write_first_group(out, value);
  const std::uint32_t head = value / group;
  const std::uint32_t tens = head * 103 >> 10;
  const std::uint32_t is_short = tens == 0 ? 1 : 0;
  store(out, static_cast<std::uint16_t>(((head << 8) - tens * ((10 << 8) - 1) + 0x3030) >> is_short * 8));
  return write_full_group(out + 2 - is_short, value - head * group);
}

[[gnu::always_inline]] inline char* write_uint64(char* out, std::uint64_t value) {
  using namespace integer_text_detail;
  if (value < group) return write_first_group(out, value);
  const std::uint64_t head = value / group;
  if (head < group) {
    out = write_first_group(out, head);
  } else {
    out = write_full_group(write_first_group(out, head / group), head % group);
  }
  return write_full_group(out, value - head * group);
}

[[gnu::always_inline]] inline char* write_int32(char* out, std::int32_t value) {
  const auto sign = static_cast<std::uint32_t>(value >> 31);
  *out = '-';
  return write_uint32(out + (sign & 1), (static_cast<std::uint32_t>(value) ^ sign) - sign);
}

[[gnu::always_inline]] inline char* write_int64(char* out, std::int64_t value) {
  const auto sign = static_cast<std::uint64_t>(value >> 63);
  *out = '-';
  return write_uint64(out + (sign & 1), (static_cast<std::uint64_t>(value) ^ sign) - sign);
}

/// Writes exactly `width` digits, from 1 to 8, of a value that has no more. Needs 8 bytes of room.
[[gnu::always_inline]] inline char* write_padded(char* out, std::uint32_t value, int width) {
  using namespace integer_text_detail;
  store(out, (spread_digits(value) | ascii_zeros) >> (8 - width) * 8);
  return out + width;
}

}  // namespace pgwisp
