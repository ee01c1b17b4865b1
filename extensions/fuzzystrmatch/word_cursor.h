#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>

#include "base/ascii.h"

namespace pgwisp::fuzzy {

/// A place in a word in capitals. Offsets count from that place, and may lie outside the word.
class WordCursor {
 public:
  explicit WordCursor(std::string_view word) : word_(ascii::to_upper(word)) {}

  std::string_view word() const { return word_; }
  std::ptrdiff_t place() const { return place_; }
  /// The letters from this one on.
  std::ptrdiff_t remaining() const { return std::ssize(word_) - place_; }
  void advance(int count) { place_ += count; }

  /// Zero outside the word.
  char operator[](std::ptrdiff_t offset) const {
    return offset >= -place_ && offset < remaining() ? word_[place_ + offset] : '\0';
  }
  bool is_any(std::ptrdiff_t offset, std::string_view letters) const {
    return letters.find((*this)[offset]) != std::string_view::npos;
  }

  /// Whether one of the texts is at the offset. Blanks follow the word.
  bool has(std::ptrdiff_t offset, std::initializer_list<std::string_view> texts) const {
    return std::ranges::any_of(texts, [&](std::string_view text) {
      std::ptrdiff_t next = offset;
      return std::ranges::all_of(text, [&](char wanted) {
        const std::ptrdiff_t own = next++;
        return (own < remaining() ? (*this)[own] : ' ') == wanted;
      });
    });
  }
  bool begins_with(std::initializer_list<std::string_view> texts) const { return has(-place_, texts); }

 private:
  std::string word_;
  std::ptrdiff_t place_ = 0;
};

}  // namespace pgwisp::fuzzy
