#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "types/text/collation.h"

namespace pgwisp::trgm {

/// Three characters in three bytes: themselves if they are ASCII, and else a checksum.
using Trigram = std::uint32_t;

/// What stands in a trigram for the outside of a word.
inline constexpr char32_t blank = ' ';

/// A letter or a digit in lower case, and `blank` for any other character. The alphabet is the database's.
char32_t symbol_of(char32_t character, Alphabet alphabet);
Trigram make_trigram(char32_t first, char32_t second, char32_t third);

/// The trigrams of a text in their order, repeats included. It keeps its memory from one text to the next.
struct TrigramList {
  void assign(std::string_view text, Alphabet alphabet);

  std::vector<Trigram> trigrams;
  /// For each word, the place after its last trigram.
  std::vector<std::size_t> word_ends;
};

/// Numbers different trigrams from 0, in the order of their coming.
class TrigramSet {
 public:
  /// Empties it, with room for so many.
  void reset(std::size_t most);
  void assign(const TrigramList& list);

  std::uint32_t add(Trigram trigram) {
    Slot& slot = slots_[place_of(trigram)];
    if (slot.trigram == absent) {
      slot = {trigram, static_cast<std::uint32_t>(members_.size())};
      members_.push_back(trigram);
    }
    return slot.number;
  }
  bool contains(Trigram trigram) const { return slots_[place_of(trigram)].trigram != absent; }
  const std::vector<Trigram>& members() const { return members_; }
  std::size_t size() const { return members_.size(); }

 private:
  static constexpr Trigram absent = ~Trigram{0};
  struct Slot {
    Trigram trigram;
    std::uint32_t number;
  };

  std::size_t place_of(Trigram trigram) const {
    std::size_t place = (trigram * std::uint32_t{0x9e3779b1}) >> shift_;
    while (slots_[place].trigram != trigram && slots_[place].trigram != absent)
      place = (place + 1) & (slots_.size() - 1);
    return place;
  }

  std::vector<Slot> slots_;
  int shift_ = 0;
  std::vector<Trigram> members_;
};

}  // namespace pgwisp::trgm
