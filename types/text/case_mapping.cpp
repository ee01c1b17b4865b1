#include <unicode/ucasemap.h>
#include <unicode/uchar.h>

#include <algorithm>

#include "base/arena.h"
#include "base/ascii.h"
#include "base/buffer.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "types/text/collation.h"

namespace pgwisp {
namespace {

std::string_view map_ascii(Arena& arena, std::string_view text, LetterCase target) {
  char* const mapped = arena.allocate(text.size());
  if (target == LetterCase::lower) {
    std::ranges::transform(text, mapped, [](char c) { return ascii::to_lower(c); });
  } else if (target == LetterCase::upper) {
    std::ranges::transform(text, mapped, [](char c) { return ascii::to_upper(c); });
  } else {
    bool in_word = false;
    for (std::size_t index = 0; index < text.size(); ++index) {
      mapped[index] = in_word ? ascii::to_lower(text[index]) : ascii::to_upper(text[index]);
      in_word = ascii::is_letter(text[index]) || ascii::is_digit(text[index]);
    }
  }
  return {mapped, text.size()};
}

UChar32 map_character(UChar32 character, bool raises, Alphabet alphabet) {
  if (alphabet == Alphabet::libc_turkic && character == (raises ? 'i' : 'I')) return raises ? U'İ' : U'ı';
  return raises ? u_toupper(character) : u_tolower(character);
}

/// One character for another, as the C library does it.
std::string_view map_characters(Arena& arena, std::string_view text, LetterCase target, Alphabet alphabet) {
  Buffer mapped;
  bool in_word = false;
  for (const char* cursor = text.data(); cursor != text.data() + text.size();) {
    const auto character = static_cast<UChar32>(utf8::next(cursor));
    const bool raises = target == LetterCase::upper || (target == LetterCase::title && !in_word);
    mapped.commit(utf8::write(mapped.reserve(utf8::max_character_size), map_character(character, raises, alphabet)));
    in_word = target == LetterCase::title && (u_isUAlphabetic(character) || u_isdigit(character));
  }
  return arena.copy(mapped.view());
}

/// Unicode's full mappings, which depend on the language and on the neighbouring characters.
std::string_view map_in_locale(Arena& arena, std::string_view text, LetterCase target, const std::string& locale) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCaseMapPointer map(ucasemap_open(locale.c_str(), 0, &status));
  for (int room = static_cast<int>(text.size());; status = U_ZERO_ERROR) {
    char* const mapped = arena.allocate(room);
    const auto apply = [&](auto convert) {
      return convert(map.getAlias(), mapped, room, text.data(), text.size(), &status);
    };
    room = target == LetterCase::lower   ? apply(ucasemap_utf8ToLower)
           : target == LetterCase::upper ? apply(ucasemap_utf8ToUpper)
                                         : apply(ucasemap_utf8ToTitle);
    if (U_SUCCESS(status)) return {mapped, static_cast<std::size_t>(room)};
    if (status != U_BUFFER_OVERFLOW_ERROR) {
      throw SqlError(SqlState::internal_error, "case conversion failed: {}", u_errorName(status));
    }
  }
}

}  // namespace

std::string_view map_case(Arena& arena, std::string_view text, LetterCase target, const Collation* collation) {
  if (text.empty()) return text;
  const Alphabet alphabet = alphabet_of(collation);
  if (alphabet == Alphabet::icu) return map_in_locale(arena, text, target, collation->locale());
  const bool is_simple = alphabet == Alphabet::ascii || (alphabet == Alphabet::libc && utf8::is_ascii(text));
  return is_simple ? map_ascii(arena, text, target) : map_characters(arena, text, target, alphabet);
}

}  // namespace pgwisp
