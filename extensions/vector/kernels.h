#pragma once

#include <cstdint>
#include <string_view>

#include "extensions/vector/values.h"

/// The sums that distances are made of. Floats are added in the order in which pgvector's x86-64 builds add them, on
/// every processor and with or without vector instructions, so results agree to the last bit.
namespace pgwisp::pgvector {

/// What a pair of elements adds. `product_and_squares` also sums the squares of each side.
enum class Term : std::uint8_t { product, product_and_squares, squared_difference, absolute_difference };

struct Sums {
  float terms = 0;
  float left_squares = 0;
  float right_squares = 0;
};

/// The two have the same dimensions.
template <Term Added, class Kind>
Sums sums_of(Dense<Kind> left, Dense<Kind> right);

/// How many bits are set in both, and in either, of two strings of one length.
struct BitCounts {
  std::uint64_t both = 0;
  std::uint64_t either = 0;
};
BitCounts count_bits(std::string_view left, std::string_view right);

}  // namespace pgwisp::pgvector
