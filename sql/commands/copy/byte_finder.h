#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "base/byte_order.h"

namespace pgwisp {

/// Finds the first of up to four bytes, or of those below a limit, sixteen bytes at a time.
class ByteFinder {
 public:
  /// This many bytes after the end of the text must be readable.
  static constexpr std::size_t slack = 16;

  ByteFinder(char first, char second, char third, char fourth, unsigned char below = 0)
      : wanted_{splat(first), splat(second), splat(third), splat(fourth)}, below_(splat(static_cast<char>(below))) {}

  /// `end` if there is none.
  const char* find(const char* cursor, const char* end) const {
    for (; cursor < end; cursor += slack) {
      const auto bytes = load<Bytes>(cursor);
      const auto hits = std::bit_cast<Words>((bytes == wanted_[0]) | (bytes == wanted_[1]) | (bytes == wanted_[2]) |
                                             (bytes == wanted_[3]) | (bytes < below_));
      if ((hits[0] | hits[1]) == 0) continue;
      const int bits = hits[0] != 0 ? std::countr_zero(hits[0]) : 64 + std::countr_zero(hits[1]);
      return std::min(cursor + bits / 8, end);
    }
    return end;
  }

 private:
  using Bytes = unsigned char __attribute__((vector_size(slack)));
  using Words = std::uint64_t __attribute__((vector_size(slack)));

  static Bytes splat(char byte) { return Bytes{} + static_cast<unsigned char>(byte); }

  Bytes wanted_[4];
  Bytes below_;
};

}  // namespace pgwisp
