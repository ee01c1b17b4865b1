#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/ascii.h"
#include "conversion/utf8.h"

namespace pgwisp::text_search {

/// A text, and what the parser needs to know of the character at each offset. Past the end there is a zero.
class Characters {
 public:
  enum Class : std::uint8_t {
    ascii_letter = 1,
    other_letter = 2,
    digit = 4,
    /// An accent or a vowel sign, which can go on a word but not begin one.
    mark = 8,
    space = 16,
    /// It may be in the path of a URL.
    in_url = 32,

    letter = ascii_letter | other_letter,
    alphanumeric = letter | digit,
    ascii_alphanumeric = ascii_letter | digit,
  };

  /// Without `knows_unicode`, as in the C locale, all that is not ASCII is a letter.
  Characters(std::string_view text, bool knows_unicode) : text_(text), knows_unicode_(knows_unicode) {}

  std::string_view text() const { return text_; }
  std::size_t size() const { return text_.size(); }
  char operator[](std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
  std::size_t after(std::size_t at) const { return at + utf8::character_size((*this)[at]); }

  /// Whether it is of any of the classes.
  bool is(std::size_t at, int classes) const {
    const auto byte = static_cast<unsigned char>((*this)[at]);
    if (byte < ascii_classes.size()) return (ascii_classes[byte] & classes) != 0;
    return (classes & (other_letter | mark | space)) != 0 && (classes_beyond_ascii(at) & classes) != 0;
  }
  bool is_one_of(std::size_t at, std::string_view choices) const {
    return choices.find((*this)[at]) != std::string_view::npos;
  }
  /// The first offset from here on that has none of the classes, and is none of `others`.
  std::size_t skip(std::size_t at, int classes) const {
    while (is(at, classes)) at = after(at);
    return at;
  }
  std::size_t skip(std::size_t at, int classes, std::string_view others) const {
    while (is(at, classes) || is_one_of(at, others)) at = after(at);
    return at;
  }

 private:
  static constexpr auto ascii_classes = [] {
    std::array<std::uint8_t, 128> table{};
    for (std::size_t index = 0; index < table.size(); ++index) {
      const auto byte = static_cast<char>(index);
      const bool fits_url =
          byte > ' ' && byte <= '~' && std::string_view("\"<>\\^`{|}").find(byte) == std::string_view::npos;
      table[index] = (ascii::is_letter(byte) ? int{ascii_letter} : 0) | (ascii::is_digit(byte) ? int{digit} : 0) |
                     (ascii::is_space(byte) ? int{space} : 0) | (fits_url ? int{in_url} : 0);
    }
    return table;
  }();

  int classes_beyond_ascii(std::size_t at) const;

  std::string_view text_;
  bool knows_unicode_;
};

}  // namespace pgwisp::text_search
