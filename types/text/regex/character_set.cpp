#include "types/text/regex/character_set.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <bit>

#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/text/regex/syntax.h"

namespace pgwisp::regex {
namespace {

/// No character after this one has another case.
constexpr char32_t last_cased_character = 0x1ffff;

using Test = UBool (*)(UChar32);

// The C library's classes, in terms of Unicode's properties.
namespace libc {

UBool is_digit(UChar32 c) { return c >= '0' && c <= '9'; }
UBool is_alnum(UChar32 c) { return u_isUAlphabetic(c) || u_isdigit(c); }
/// The digits of other scripts count as letters.
UBool is_alpha(UChar32 c) { return is_alnum(c) && !is_digit(c); }
UBool is_lower(UChar32 c) { return u_isULowercase(c) || u_toupper(c) != c; }
UBool is_upper(UChar32 c) { return u_isUUppercase(c) || u_tolower(c) != c; }
UBool is_space(UChar32 c) { return u_isWhitespace(c) && (c < 0x1c || c > 0x1f); }
UBool is_print(UChar32 c) { return u_isdefined(c) && !u_isISOControl(c) && c != 0x2028 && c != 0x2029; }
UBool is_graph(UChar32 c) { return is_print(c) && !is_space(c); }
UBool is_punct(UChar32 c) { return is_graph(c) && !is_alnum(c); }

}  // namespace libc

// The builtin provider's classes, as Unicode's standard for regular expressions has them. It has two kinds of each.
namespace unicode {

using Test = bool (*)(UChar32 c, bool is_posix);

bool has_category(UChar32 c, std::uint32_t mask) { return (U_GET_GC_MASK(c) & mask) != 0; }
bool is_alpha(UChar32 c, bool) { return u_isUAlphabetic(c); }
bool is_digit(UChar32 c, bool is_posix) { return is_posix ? libc::is_digit(c) : u_isdigit(c); }
bool is_alnum(UChar32 c, bool is_posix) { return u_isUAlphabetic(c) || is_digit(c, is_posix); }
bool is_lower(UChar32 c, bool) { return u_isULowercase(c); }
bool is_upper(UChar32 c, bool) { return u_isUUppercase(c); }
bool is_space(UChar32 c, bool) { return u_isUWhiteSpace(c); }
bool is_graph(UChar32 c, bool) { return u_hasBinaryProperty(c, UCHAR_POSIX_GRAPH); }
bool is_print(UChar32 c, bool) { return u_hasBinaryProperty(c, UCHAR_POSIX_PRINT); }
bool is_punct(UChar32 c, bool is_posix) {
  return is_posix ? has_category(c, U_GC_P_MASK | U_GC_S_MASK) && !u_isUAlphabetic(c) : has_category(c, U_GC_P_MASK);
}

}  // namespace unicode

struct NamedClass {
  std::string_view name;
  Test libc;
  /// Null if the class is the same in every locale.
  Test icu = nullptr;
  unicode::Test builtin = nullptr;

  bool contains(char32_t character, Alphabet alphabet) const {
    if (icu == nullptr) return libc(character);
    if (alphabet == Alphabet::icu) return icu(character);
    if (alphabet == Alphabet::unicode_simple || alphabet == Alphabet::unicode_full)
      return builtin(character, alphabet == Alphabet::unicode_simple);
    return (character < 0x80 || alphabet != Alphabet::ascii) && libc(character);
  }
};

constexpr NamedClass word_class{"word", [](UChar32 c) -> UBool { return c == '_' || libc::is_alnum(c); },
                                [](UChar32 c) -> UBool { return c == '_' || u_isalnum(c); },
                                [](UChar32 c, bool is_posix) { return c == '_' || unicode::is_alnum(c, is_posix); }};

constexpr std::array<NamedClass, 14> named_classes{{
    {"alnum", libc::is_alnum, u_isalnum, unicode::is_alnum},
    {"alpha", libc::is_alpha, u_isalpha, unicode::is_alpha},
    {"ascii", [](UChar32 c) -> UBool { return c < 0x80; }},
    {"blank", [](UChar32 c) -> UBool { return c == ' ' || c == '\t'; }},
    {"cntrl", u_isISOControl},
    {"digit", libc::is_digit, u_isdigit, unicode::is_digit},
    {"graph", libc::is_graph, u_isgraph, unicode::is_graph},
    {"lower", libc::is_lower, u_islower, unicode::is_lower},
    {"print", libc::is_print, u_isprint, unicode::is_print},
    {"punct", libc::is_punct, u_ispunct, unicode::is_punct},
    {"space", libc::is_space, u_isspace, unicode::is_space},
    {"upper", libc::is_upper, u_isupper, unicode::is_upper},
    word_class,
    {"xdigit", [](UChar32 c) -> UBool { return c < 0x80 && u_isxdigit(c); }},
}};

}  // namespace

char32_t to_lower(char32_t character, Alphabet alphabet) {
  return character < 0x80 || alphabet != Alphabet::ascii ? u_tolower(character) : character;
}

char32_t to_upper(char32_t character, Alphabet alphabet) {
  return character < 0x80 || alphabet != Alphabet::ascii ? u_toupper(character) : character;
}

bool is_word_character(char32_t character, Alphabet alphabet) { return word_class.contains(character, alphabet); }

CharacterSet& CharacterSet::add(char32_t first, char32_t last) {
  ranges_.emplace_back(first, last);
  if (!ignores_case_) return *this;
  for (char32_t character = first; character <= std::min(last, last_cased_character); ++character) {
    check_interrupts();
    for (const char32_t other : {to_lower(character, alphabet_), to_upper(character, alphabet_)}) {
      if (other < first || other > last) ranges_.emplace_back(other, other);
    }
  }
  return *this;
}

CharacterSet& CharacterSet::add_class(std::string_view name, bool outside) {
  if (ignores_case_ && (name == "lower" || name == "upper")) name = "alpha";
  const auto* const found = std::ranges::find(named_classes, name, &NamedClass::name);
  if (found == named_classes.end()) throw invalid_pattern("invalid character class");
  (outside ? outsides_ : classes_) |= 1U << (found - named_classes.begin());
  return *this;
}

CharacterSet CharacterSet::finish(bool negated) {
  negated_ = negated;
  std::ranges::sort(ranges_);
  std::size_t kept = 0;
  for (const Range& range : ranges_) {
    if (kept > 0 && range.first <= ranges_[kept - 1].second) {
      ranges_[kept - 1].second = std::max(ranges_[kept - 1].second, range.second);
    } else {
      ranges_[kept++] = range;
    }
  }
  ranges_.resize(kept);
  return std::move(*this);
}

bool CharacterSet::contains(char32_t character) const {
  const auto range = std::ranges::lower_bound(ranges_, character, {}, &Range::second);
  bool found = range != ranges_.end() && range->first <= character;
  for (unsigned rest = classes_ | outsides_; rest != 0 && !found; rest &= rest - 1) {
    const int index = std::countr_zero(rest);
    found = ((named_classes[index].contains(character, alphabet_) ? classes_ : outsides_) >> index & 1) != 0;
  }
  return found != negated_;
}

std::vector<char32_t> CharacterSet::members(std::size_t limit) const {
  if (negated_ || classes_ != 0 || outsides_ != 0) return {};
  std::vector<char32_t> listed;
  for (const auto& [first, last] : ranges_) {
    if (listed.size() + (last - first) >= limit) return {};
    for (char32_t character = first; character <= last; ++character) listed.push_back(character);
  }
  return listed;
}

}  // namespace pgwisp::regex
