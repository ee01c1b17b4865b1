#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace pgwisp::storage {

/// Some of 64 consecutive serial numbers.
struct SerialBlock {
  std::uint64_t first;
  std::uint64_t bits;

  static SerialBlock of(std::uint64_t serial) { return {serial / 64 * 64, std::uint64_t{1} << serial % 64}; }
};

/// Tests the numbers in order, until one passes.
template <class Test>
bool any_serial(const std::vector<SerialBlock>& blocks, const Test& test) {
  for (const SerialBlock& block : blocks) {
    for (std::uint64_t rest = block.bits; rest != 0; rest &= rest - 1) {
      if (test(block.first + std::countr_zero(rest))) return true;
    }
  }
  return false;
}

/// A set of transactions' serial numbers. Those that overlap in time have close numbers, and so take a bit each.
class SerialSet {
 public:
  /// In ascending order.
  const std::vector<SerialBlock>& blocks() const { return blocks_; }

  /// Those of the numbers that are not in the set.
  SerialBlock missing(SerialBlock numbers) const {
    const auto block = std::ranges::lower_bound(blocks_, numbers.first, {}, &SerialBlock::first);
    if (block != blocks_.end() && block->first == numbers.first) numbers.bits &= ~block->bits;
    return numbers;
  }
  bool contains(std::uint64_t serial) const { return missing(SerialBlock::of(serial)).bits == 0; }

  void insert(SerialBlock numbers) {
    const auto block = std::ranges::lower_bound(blocks_, numbers.first, {}, &SerialBlock::first);
    if (block != blocks_.end() && block->first == numbers.first) {
      block->bits |= numbers.bits;
    } else {
      blocks_.insert(block, numbers);
    }
  }
  void erase(SerialBlock numbers) noexcept {
    const auto block = std::ranges::lower_bound(blocks_, numbers.first, {}, &SerialBlock::first);
    if (block == blocks_.end() || block->first != numbers.first) return;
    block->bits &= ~numbers.bits;
    if (block->bits == 0) blocks_.erase(block);
  }

 private:
  std::vector<SerialBlock> blocks_;
};

/// One that only grows, and remembers the order in which it did.
class SerialList {
 public:
  const std::vector<SerialBlock>& blocks() const { return in_order_; }
  bool contains(std::uint64_t serial) const { return members_.contains(serial); }

  void append(SerialBlock numbers) {
    numbers = members_.missing(numbers);
    if (numbers.bits == 0) return;
    const bool continues = !in_order_.empty() && in_order_.back().first == numbers.first &&
                           in_order_.back().bits >> std::countr_zero(numbers.bits) == 0;
    if (!continues) in_order_.push_back({numbers.first, 0});
    members_.insert(numbers);
    in_order_.back().bits |= numbers.bits;
  }

 private:
  SerialSet members_;
  std::vector<SerialBlock> in_order_;
};

}  // namespace pgwisp::storage
