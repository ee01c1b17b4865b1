#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace pgwisp::plan::joins {

/// Some of the items of a join, by their places. It allocates nothing for the first 64.
class ItemSet {
 public:
  ItemSet() = default;
  explicit ItemSet(int item) { add(item); }

  void add(int item) {
    const std::size_t place = item / word_bits;
    if (place > rest_.size()) rest_.resize(place);
    (place == 0 ? first_ : rest_[place - 1]) |= std::uint64_t{1} << item % word_bits;
  }
  ItemSet& operator|=(const ItemSet& other) {
    first_ |= other.first_;
    if (other.rest_.size() > rest_.size()) rest_.resize(other.rest_.size());
    for (std::size_t place = 0; place < other.rest_.size(); ++place) rest_[place] |= other.rest_[place];
    return *this;
  }
  friend ItemSet operator|(ItemSet left, const ItemSet& right) { return left |= right; }

  bool empty() const { return first_ == 0 && rest_.empty(); }
  bool has(int item) const { return (word(item / word_bits) >> item % word_bits & 1) != 0; }
  bool includes(const ItemSet& other) const {
    for (std::size_t place = 0; place <= other.rest_.size(); ++place) {
      if ((other.word(place) & ~word(place)) != 0) return false;
    }
    return true;
  }
  bool meets(const ItemSet& other) const { return first_shared(other) >= 0; }
  /// The least item that is in both, or -1.
  int first_shared(const ItemSet& other) const {
    for (std::size_t place = 0; place <= rest_.size(); ++place) {
      if (const std::uint64_t both = word(place) & other.word(place); both != 0)
        return static_cast<int>(place) * word_bits + std::countr_zero(both);
    }
    return -1;
  }
  /// The item if there is just one, or else -1.
  int sole() const {
    int count = std::popcount(first_);
    for (const std::uint64_t bits : rest_) count += std::popcount(bits);
    return count == 1 ? first_shared(*this) : -1;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t place = 0; place <= rest_.size(); ++place) {
      for (std::uint64_t bits = word(place); bits != 0; bits &= bits - 1)
        visit(static_cast<int>(place) * word_bits + std::countr_zero(bits));
    }
  }

 private:
  static constexpr int word_bits = 64;

  std::uint64_t word(std::size_t place) const {
    if (place == 0) return first_;
    return place <= rest_.size() ? rest_[place - 1] : 0;
  }

  std::uint64_t first_ = 0;
  /// Its last word is never 0.
  std::vector<std::uint64_t> rest_;
};

}  // namespace pgwisp::plan::joins
