#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace pgwisp {

/// Blackman and Vigna's xoroshiro128**, seeded by SplitMix64. PostgreSQL has the same, so a seed gives its sequence.
/// It is not fit for keys.
class RandomGenerator {
 public:
  explicit constexpr RandomGenerator(std::uint64_t seed) {
    for (std::uint64_t& word : state_) {
      word = seed += 0x9e37'79b9'7f4a'7c15;
      word = (word ^ word >> 30) * 0xbf58'476d'1ce4'e5b9;
      word = (word ^ word >> 27) * 0x94d0'49bb'1331'11eb;
      word ^= word >> 31;
    }
  }

  std::uint64_t next() {
    const auto [first, second] = state_;
    const std::uint64_t mixed = first ^ second;
    state_ = {std::rotl(first, 24) ^ mixed ^ mixed << 16, std::rotl(mixed, 37)};
    return std::rotl(first * 5, 7) * 9;
  }

  /// From 0 up to, but not at, 1.
  double fraction() { return static_cast<double>(next() >> 12) * 0x1p-52; }

  /// From 0 to `most`, each as likely as another.
  std::uint64_t up_to(std::uint64_t most) {
    if (most == 0) return 0;
    for (;;) {
      if (const std::uint64_t drawn = next() >> std::countl_zero(most); drawn <= most) return drawn;
    }
  }

 private:
  std::array<std::uint64_t, 2> state_{};
};

}  // namespace pgwisp
