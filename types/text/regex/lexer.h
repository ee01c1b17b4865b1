#pragma once

#include <optional>

#include "types/text/regex/character_set.h"
#include "types/text/regex/syntax.h"

namespace pgwisp::regex {

struct Token {
  enum Kind : std::uint8_t {
    end,
    character,
    constraint,
    back_reference,
    quantifier,
    bar,
    open_capture,
    open_group,
    open_lookahead,
    open_lookbehind,
    close,
  };

  Kind kind = end;
  CharacterSet characters;
  Boundaries boundaries = 0;
  bool negated = false;
  std::size_t group = 0;
  Span count;
  Preference preference = Preference::none;
};

/// Turns a pattern of any flavor into the same tokens. It first applies the options at the pattern's start.
class Lexer {
 public:
  Lexer(std::string_view pattern, Options& options);

  /// `groups_so_far` tells back references from octal escapes.
  Token next(std::size_t groups_so_far);
  Token literal(char32_t character) const;

 private:
  bool skip(std::string_view text);
  char32_t take();
  void skip_ignored();
  void read_prefix();

  Token read_extended();
  Token read_basic();
  Token read_common(char32_t first);
  Token read_opening();
  Token quantifier(Span count, Preference preference = Preference::longest);
  Token read_bound();
  std::uint32_t read_count();
  CharacterSet empty_set() const { return {options_.alphabet, options_.ignores_case}; }
  Token all_but(CharacterSet set) const;

  Token read_escape();
  bool read_class_escape(CharacterSet& set);
  std::optional<std::size_t> read_back_reference();
  char32_t read_character_escape();
  char32_t read_digits(int base, int fewest, int most);

  Token read_bracket();
  /// Nothing if the item is a class, which is added to the set.
  std::optional<char32_t> read_bracket_item(CharacterSet& set);
  std::string_view read_bracket_name(std::string_view closing);

  std::string_view rest_;
  Options& options_;
  std::size_t groups_so_far_ = 0;
  /// In the basic flavor, `^` and `*` depend on what comes before them.
  enum class Place : std::uint8_t { start, after_anchor, inside } place_ = Place::start;
};

}  // namespace pgwisp::regex
