#include <unicode/stringoptions.h>
#include <unicode/ucasemap.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <utility>

#include "base/arena.h"
#include "base/ascii.h"
#include "base/buffer.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/text/collation.h"

namespace pgwisp {
namespace {

std::string_view map_ascii(Arena& arena, std::string_view text, LetterCase target) {
  char* const mapped = arena.allocate(text.size());
  if (target == LetterCase::lower || target == LetterCase::folded) {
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

bool is_word_character(UChar32 character, Alphabet alphabet) {
  return u_isUAlphabetic(character) ||
         (u_isdigit(character) && (character < 0x80 || alphabet != Alphabet::unicode_simple));
}

/// One character for another, as the C library does it.
std::string_view map_characters(Arena& arena, std::string_view text, LetterCase target, Alphabet alphabet) {
  Buffer mapped;
  bool in_word = false;
  for (const char* cursor = text.data(); cursor != text.data() + text.size();) {
    const auto character = static_cast<UChar32>(utf8::next(cursor));
    const bool raises = target == LetterCase::upper || (target == LetterCase::title && !in_word);
    const bool folds = target == LetterCase::folded && alphabet == Alphabet::unicode_simple;
    const UChar32 other =
        folds ? u_foldCase(character, U_FOLD_CASE_DEFAULT) : map_character(character, raises, alphabet);
    mapped.commit(utf8::write(mapped.reserve(utf8::max_character_size), other));
    in_word = target == LetterCase::title && is_word_character(character, alphabet);
  }
  return arena.copy(mapped.view());
}

/// Unicode's full mappings, which depend on the language and on the neighbouring characters.
std::string_view map_in_locale(Arena& arena, std::string_view text, LetterCase target, const std::string& locale,
                               std::uint32_t options = 0) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCaseMapPointer map(ucasemap_open(locale.c_str(), options, &status));
  for (int room = static_cast<int>(text.size());; status = U_ZERO_ERROR) {
    char* const mapped = arena.allocate(room);
    const auto apply = [&](auto convert) {
      return convert(map.getAlias(), mapped, room, text.data(), text.size(), &status);
    };
    room = target == LetterCase::lower   ? apply(ucasemap_utf8ToLower)
           : target == LetterCase::upper ? apply(ucasemap_utf8ToUpper)
           : target == LetterCase::title ? apply(ucasemap_utf8ToTitle)
                                         : apply(ucasemap_utf8FoldCase);
    if (U_SUCCESS(status)) return {mapped, static_cast<std::size_t>(room)};
    if (status != U_BUFFER_OVERFLOW_ERROR) {
      throw SqlError(SqlState::internal_error, "case conversion failed: {}", u_errorName(status));
    }
  }
}

/// With full mappings, where a word is a run of letters and digits.
std::string_view capitalize_runs(Arena& arena, std::string_view text) {
  Buffer mapped;
  const char* const end = text.data() + text.size();
  for (const char* start = text.data(); start != end;) {
    check_interrupts(16);
    const char* stop = start;
    const auto takes_letter = [](const char*& cursor) {
      return is_word_character(utf8::next(cursor), Alphabet::unicode_full);
    };
    const bool is_word = takes_letter(stop);
    for (const char* ahead = stop; ahead != end && takes_letter(ahead) == is_word;) stop = ahead;
    const std::string_view run(std::exchange(start, stop), stop);
    mapped.append(is_word ? map_in_locale(arena, run, LetterCase::title, "",
                                          U_TITLECASE_WHOLE_STRING | U_TITLECASE_NO_BREAK_ADJUSTMENT)
                          : run);
  }
  return arena.copy(mapped.view());
}

std::uint32_t folding_options(const std::string& locale) {
  const std::string language = ascii::to_lower(locale.substr(0, locale.find_first_of("-_@")));
  return language == "tr" || language == "az" ? U_FOLD_CASE_EXCLUDE_SPECIAL_I : U_FOLD_CASE_DEFAULT;
}

}  // namespace

std::string_view map_case(Arena& arena, std::string_view text, LetterCase target, const Collation* collation) {
  if (text.empty()) return text;
  const Alphabet alphabet = alphabet_of(collation);
  if (alphabet == Alphabet::icu) {
    const std::string& locale = collation->locale();
    return map_in_locale(arena, text, target, locale, target == LetterCase::folded ? folding_options(locale) : 0);
  }
  if (alphabet == Alphabet::ascii || (alphabet != Alphabet::libc_turkic && utf8::is_ascii(text)))
    return map_ascii(arena, text, target);
  if (alphabet != Alphabet::unicode_full) return map_characters(arena, text, target, alphabet);
  return target == LetterCase::title ? capitalize_runs(arena, text) : map_in_locale(arena, text, target, "");
}

}  // namespace pgwisp
