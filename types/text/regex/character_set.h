#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "types/text/collation.h"

namespace pgwisp::regex {

/// The other cases of a character, by simple mappings.
char32_t to_lower(char32_t character, Alphabet alphabet);
char32_t to_upper(char32_t character, Alphabet alphabet);
bool is_word_character(char32_t character, Alphabet alphabet);

/// What one character of a pattern matches: characters, ranges and classes, or all but those.
class CharacterSet {
 public:
  CharacterSet() = default;
  CharacterSet(Alphabet alphabet, bool ignores_case) : alphabet_(alphabet), ignores_case_(ignores_case) {}

  CharacterSet& add(char32_t character) { return add(character, character); }
  CharacterSet& add(char32_t first, char32_t last);
  /// A class such as "alpha", or all that is outside it.
  CharacterSet& add_class(std::string_view name, bool outside = false);
  /// Ends the additions; `negated` swaps the members for all other characters.
  CharacterSet finish(bool negated = false);

  bool contains(char32_t character) const;
  /// All its members; none if they are more than `limit`, or if it has a class or is negated.
  std::vector<char32_t> members(std::size_t limit) const;

 private:
  using Range = std::pair<char32_t, char32_t>;

  /// Once finished, in order and apart.
  std::vector<Range> ranges_;
  /// A bit for each class that was added, and for each whose outside was.
  std::uint16_t classes_ = 0;
  std::uint16_t outsides_ = 0;
  Alphabet alphabet_ = Alphabet::ascii;
  bool ignores_case_ = false;
  bool negated_ = false;
};

}  // namespace pgwisp::regex
