#pragma once

#include <cstddef>
#include <cstdint>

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

}  // namespace pgwisp::ascii_runs
