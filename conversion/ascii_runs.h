#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/byte_order.h"

/// Kernels over runs of plain bytes, which are those from 1 to 127: every encoding leaves them alone.
/// They read only the bytes that they are given, at any alignment.
namespace pgwisp::ascii_runs {

/// The fewest bytes that the vector kernels accept.
inline constexpr std::size_t vector_size = 16;

constexpr bool is_plain(char byte) { return static_cast<signed char>(byte) > 0; }

/// Zero if all the bytes of the word are plain. Otherwise its lowest set bit is in the first that is not.
template <class Word>
constexpr Word mark_unplain(Word word) {
  constexpr auto ones = static_cast<Word>(0x0101010101010101);
  return ((word - ones) | word) & (ones << 7);
}

/// The number of leading plain bytes.
std::size_t measure(const char* bytes, std::size_t size);

/// Copies the leading plain bytes and counts them. It may write any of the `size` bytes at `to`.
std::size_t copy_by_vector(const char* from, std::size_t size, char* to);

/// The same for between one and two words, as two that overlap.
template <class Word>
[[gnu::always_inline]] inline std::size_t copy_by_two_words(const char* from, std::size_t size, char* to) {
  const std::size_t second = size - sizeof(Word);
  const auto head = load<Word>(from);
  const auto tail = load<Word>(from + second);
  store(to, head);
  store(to + second, tail);
  if (const Word marks = mark_unplain(head)) return std::countr_zero(marks) / 8;
  return second + std::countr_zero(mark_unplain(tail)) / 8;
}

/// The same for any size but 0. A short run costs no call.
[[gnu::always_inline]] inline std::size_t copy(const char* from, std::size_t size, char* to) {
  if (size > vector_size) {
    const std::size_t count = copy_by_two_words<std::uint64_t>(from, vector_size, to);
    return count < vector_size ? count : copy_by_vector(from, size, to);
  }
  if (size >= 8) return copy_by_two_words<std::uint64_t>(from, size, to);
  if (size >= 4) return copy_by_two_words<std::uint32_t>(from, size, to);
  if (size >= 2) return copy_by_two_words<std::uint16_t>(from, size, to);
  *to = *from;
  return is_plain(*from) ? 1 : 0;
}

}  // namespace pgwisp::ascii_runs
