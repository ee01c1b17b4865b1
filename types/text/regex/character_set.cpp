#include "types/text/regex/character_set.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>

#include "base/interrupts.h"
#include "base/sql_error.h"

namespace pgwisp::regex {
namespace {

constexpr char32_t last_character = 0x10ffff;
/// No character after this one has another case.
constexpr char32_t last_cased_character = 0x1ffff;

struct NamedClass {
  std::string_view name;
  std::string_view ascii;
  /// Empty if the class has only ASCII members.
  std::string_view unicode;
  bool unicode_lists_outsiders = false;
};

#define PGWISP_BREAKING_SPACES R"(\t-\r \x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000})"

constexpr std::array<NamedClass, 14> named_classes{{
    {"alnum", "0-9A-Za-z", R"(\p{Alphabetic}\p{Nd})"},
    {"alpha", "A-Za-z", R"(\p{Alphabetic})"},
    {"ascii", R"(\x00-\x7f)"},
    {"blank", R"(\t )"},
    {"cntrl", R"(\x00-\x1f\x7f-\x9f)"},
    {"digit", "0-9"},
    {"graph", "!-~", R"(\p{Cc}\p{Cn})" PGWISP_BREAKING_SPACES, true},
    {"lower", "a-z", R"(\p{Lowercase})"},
    {"print", " -~", R"(\p{Cc}\p{Cn}\x{2028}\x{2029})", true},
    {"punct", R"(!-/:-@\x5b-`{-~)", R"(\p{Alphabetic}\p{Nd}\p{Cc}\p{Cn})" PGWISP_BREAKING_SPACES, true},
    {"space", R"(\t-\r )", PGWISP_BREAKING_SPACES},
    {"upper", "A-Z", R"(\p{Uppercase})"},
    {"word", "0-9A-Za-z_", R"(\p{Alphabetic}\p{Nd}_)"},
    {"xdigit", "0-9A-Fa-f"},
}};

}  // namespace

char32_t to_lower(char32_t character, const Options& options) {
  return character < 0x80 || options.unicode ? u_tolower(character) : character;
}

char32_t to_upper(char32_t character, const Options& options) {
  return character < 0x80 || options.unicode ? u_toupper(character) : character;
}

void CharacterSet::add_exactly(char32_t first, char32_t last) {
  // No text holds a surrogate, and PCRE2 refuses to name one.
  if (first >= 0xd800 && first <= 0xdfff) first = 0xe000;
  if (last >= 0xd800 && last <= 0xdfff) last = 0xd7ff;
  last = std::min(last, last_character);
  if (first > last) return;
  members_ += fmt::format("\\x{{{:x}}}", std::uint32_t{first});
  if (last > first) members_ += fmt::format("-\\x{{{:x}}}", std::uint32_t{last});
}

CharacterSet& CharacterSet::add(char32_t first, char32_t last) {
  add_exactly(first, last);
  if (!options_.ignores_case) return *this;
  for (char32_t character = first; character <= std::min(last, last_cased_character); ++character) {
    check_interrupts();
    for (const char32_t other : {to_lower(character, options_), to_upper(character, options_)}) {
      if (other < first || other > last) add_exactly(other, other);
    }
  }
  return *this;
}

CharacterSet& CharacterSet::add_class(std::string_view name, bool outside) {
  if (options_.ignores_case && (name == "lower" || name == "upper")) name = "alpha";
  if (options_.unicode && name == "alpha") {
    // The C library counts the digits of other scripts as letters.
    if (outside) return add_class("alnum", true).add_class("digit");
    complements_.emplace_back(R"(\P{Nd}0-9)");
  }
  const auto* const found = std::ranges::find(named_classes, name, &NamedClass::name);
  if (found == named_classes.end()) throw invalid_pattern("invalid character class");
  const bool unicode = options_.unicode && !found->unicode.empty();
  const std::string_view listed = unicode ? found->unicode : found->ascii;
  if (outside != (unicode && found->unicode_lists_outsiders)) {
    complements_.push_back(listed);
  } else {
    members_ += listed;
  }
  return *this;
}

std::string CharacterSet::pattern() const {
  if (members_.empty() && complements_.size() == 1) return fmt::format("[^{}]", complements_.front());
  std::string text = members_.empty() ? "[^\\s\\S]" : '[' + members_ + ']';
  for (const std::string_view outsiders : complements_) text += fmt::format("|[^{}]", outsiders);
  return complements_.empty() ? text : "(?:" + text + ')';
}

std::string CharacterSet::negated_pattern() const {
  const std::string_view newline = options_.stops_at_newline ? "\\n" : "";
  if (complements_.empty() && !members_.empty()) return fmt::format("[^{}{}]", members_, newline);
  return fmt::format("(?:(?!{}){})", pattern(), newline.empty() ? any_character : "[^\\n]");
}

}  // namespace pgwisp::regex
