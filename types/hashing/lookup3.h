#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "base/byte_order.h"

namespace pgwisp {

/// Bob Jenkins's lookup3, with the starting value that gives PostgreSQL's results.
class Lookup3 {
 public:
  static std::uint64_t hash(std::string_view bytes, std::uint64_t seed) {
    Lookup3 state(0x9e3779b9 + 3'923'095 + bytes.size());
    if (seed != 0) state.add({static_cast<std::uint32_t>(seed >> 32), static_cast<std::uint32_t>(seed), 0}).mix();
    for (; bytes.size() >= sizeof(Words); bytes.remove_prefix(sizeof(Words)))
      state.add(load<Words>(bytes.data())).mix();
    Words last{};
    bytes.copy(reinterpret_cast<char*>(last.data()), bytes.size());
    last[2] <<= 8;
    return state.add(last).finish();
  }

 private:
  using Words = std::array<std::uint32_t, 3>;

  explicit Lookup3(std::uint32_t start) : words_{start, start, start} {}

  std::uint32_t& word(std::size_t index) { return words_[index % words_.size()]; }

  Lookup3& add(const Words& block) {
    for (std::size_t index = 0; index < block.size(); ++index) word(index) += block[index];
    return *this;
  }

  void mix() {
    std::size_t step = 0;
    for (const int rotation : {4, 6, 8, 16, 19, 4}) {
      word(step) = (word(step) - word(step + 2)) ^ std::rotl(word(step + 2), rotation);
      word(step + 2) += word(step + 1);
      ++step;
    }
  }

  std::uint64_t finish() {
    std::size_t step = 0;
    for (const int rotation : {14, 11, 25, 16, 4, 14, 24}) {
      word(step + 2) = (word(step + 2) ^ word(step + 1)) - std::rotl(word(step + 1), rotation);
      ++step;
    }
    return std::uint64_t{words_[1]} << 32 | words_[2];
  }

  Words words_;
};

}  // namespace pgwisp
