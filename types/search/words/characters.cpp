#include "types/search/words/characters.h"

#include <unicode/uchar.h>

namespace pgwisp::text_search {
namespace {

/// Spacing marks at which PostgreSQL ends a word.
constexpr std::u32string_view marks_between_words =
    U"\u1715\u1734\u1BF2\u1BF3\u1CE1\u1CF7\u302E\u302F\uA9C0\uABEC\U000111C0\U00011235\U0001134D\U000116B6\U0001193D"
    U"\U0001D165\U0001D166\U0001D16D\U0001D16E\U0001D16F\U0001D170\U0001D171\U0001D172";

}  // namespace

int Characters::classes_beyond_ascii(std::size_t at) const {
  const char* cursor = text_.data() + at;
  const auto character = static_cast<UChar32>(utf8::next(cursor));
  const bool is_mark = (U_GET_GC_MASK(character) & U_GC_M_MASK) != 0;
  const int marks = is_mark && marks_between_words.find(character) == std::u32string_view::npos ? int{mark} : 0;
  if (!knows_unicode_ || u_isUAlphabetic(character) || u_isdigit(character)) return other_letter | marks;
  return u_isWhitespace(character) ? int{space} : marks;
}

}  // namespace pgwisp::text_search
