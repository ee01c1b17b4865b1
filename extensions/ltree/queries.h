#pragma once

#include "extensions/ltree/path.h"

/// The two kinds of pattern. An lquery is a row of levels, and an ltxtquery a `BooleanQuery` of label patterns.
namespace pgwisp::ltree {

/// It is held as its flags and then its text.
struct LabelPattern {
  /// In the order of their signs.
  enum Flag : std::uint8_t { by_words = 1, any_case = 2, prefix = 4 };
  static constexpr std::string_view signs = "%@*";

  explicit LabelPattern(std::string_view bytes) : flags(bytes.front()), text(bytes.substr(1)) {}
  bool matches(std::string_view label, Alphabet alphabet) const;

  std::uint8_t flags;
  std::string_view text;
};

/// A part of an lquery, which takes from `least` to `most` labels.
struct Level {
  struct Header {
    std::uint32_t patterns_size;
    std::uint32_t least;
    std::uint32_t most;
    std::uint16_t is_negated;
    /// Whether the text gave the counts.
    std::uint16_t is_counted;
  };

  /// Takes the first off the front of an lquery's bytes.
  static Level take(std::string_view& rest);
  /// The same for the alternatives in `patterns`.
  static LabelPattern take_pattern(std::string_view& rest) { return LabelPattern(take_until(rest, '|')); }
  bool matches(std::string_view label, Alphabet alphabet) const;

  Header header;
  /// Separated by bars. With none, any label will do.
  std::string_view patterns;
};

extern const TypeOps lquery_ops;
extern const TypeOps ltxtquery_ops;

}  // namespace pgwisp::ltree
