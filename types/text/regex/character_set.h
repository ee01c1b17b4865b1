#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "types/text/regex/syntax.h"

namespace pgwisp::regex {

/// The other cases of a character, by simple mappings.
char32_t to_lower(char32_t character, const Options& options);
char32_t to_upper(char32_t character, const Options& options);

/// Gathers characters, ranges and classes, and spells them as a PCRE2 pattern for one character.
class CharacterSet {
 public:
  explicit CharacterSet(const Options& options) : options_(options) {}

  CharacterSet& add(char32_t character) { return add(character, character); }
  CharacterSet& add(char32_t first, char32_t last);
  /// A class such as "alpha", or all that is outside it.
  CharacterSet& add_class(std::string_view name, bool outside = false);

  std::string pattern() const;
  /// For the characters that are not in the set.
  std::string negated_pattern() const;

 private:
  void add_exactly(char32_t first, char32_t last);

  const Options& options_;
  /// The insides of brackets: of one that lists members, and of some that list all but members.
  std::string members_;
  std::vector<std::string_view> complements_;
};

inline constexpr std::string_view any_character = "[\\s\\S]";

}  // namespace pgwisp::regex
