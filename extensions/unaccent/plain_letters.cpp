#include "extensions/unaccent/plain_letters.h"

#include <unicode/normalizer2.h>
#include <unicode/translit.h>

#include <algorithm>
#include <memory>
#include <unordered_map>

#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"

// The rules follow from Unicode's decompositions and CLDR's Latin-ASCII transform, which ICU has.
namespace pgwisp::unaccent {
namespace {

using Rules = std::unordered_map<char32_t, std::string>;

struct Range {
  char32_t first;
  char32_t last;
};

/// Where the transform has rules.
constexpr Range transformed[] = {{0xA1, 0x2FF},    {0x1D00, 0x1EFF}, {0x2010, 0x2BFF},  {0x2C60, 0x2C7F},
                                 {0x3001, 0x301F}, {0x3370, 0x33FF}, {0xA720, 0xA7FF},  {0xFB00, 0xFB06},
                                 {0xFE10, 0xFE6F}, {0xFF01, 0xFFEB}, {0x1F100, 0x1F1FF}};
/// What it would change, and PostgreSQL does not.
constexpr std::u32string_view kept =
    U"\u01E2\u01E3\u01EE\u01EF\u01FC\u01FD\u01FE\u01FF\u1E9B\u205F\u212A\u212B\u2190\u2192\u2194\u2329\u232A\u2ADC";
constexpr Range greek[] = {{0x386, 0x3CE}, {0x1F00, 0x1FFF}};
constexpr Range accents[] = {{0x300, 0x362}, {0x20DD, 0x20E0}, {0x20E2, 0x20E4}};

void require_success(UErrorCode status) {
  if (U_FAILURE(status))
    throw SqlError(SqlState::internal_error, "could not make the rules of unaccent: {}", u_errorName(status));
}

void add_latin(Rules& rules) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::Transliterator> transform(
      icu::Transliterator::createInstance("Latin-ASCII", UTRANS_FORWARD, status));
  require_success(status);
  for (const Range range : transformed) {
    for (char32_t character = range.first; character <= range.last; ++character) {
      const icu::UnicodeString original(static_cast<UChar32>(character));
      icu::UnicodeString plain = original;
      transform->transliterate(plain);
      if (plain != original && kept.find(character) == std::u32string_view::npos)
        plain.trim().toUTF8String(rules[character]);
    }
  }
}

void add_greek(Rules& rules) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* decomposer = icu::Normalizer2::getNFDInstance(status);
  require_success(status);
  for (const Range range : greek) {
    for (char32_t character = range.first; character <= range.last; ++character) {
      icu::UnicodeString parts;
      // A letter that only stands for another one stays.
      if (!decomposer->getRawDecomposition(static_cast<UChar32>(character), parts) || parts.length() < 2) continue;
      decomposer->getDecomposition(static_cast<UChar32>(character), parts);
      if (parts[0] >= u'Α' && parts[0] <= u'ω') utf8::append(rules[character], parts[0]);
    }
  }
}

Rules make_rules() {
  Rules rules{{U'Ё', "Е"}, {U'ё', "е"}, {U'℃', "°C"}, {U'℉', "°F"}};
  add_latin(rules);
  add_greek(rules);
  for (const Range range : accents) {
    for (char32_t character = range.first; character <= range.last; ++character) rules[character] = "";
  }
  return rules;
}

}  // namespace

bool remove_accents(std::string_view text, std::string& plain) {
  if (utf8::is_ascii(text)) return false;
  static const Rules rules = make_rules();
  plain.clear();
  bool has_changed = false;
  while (!text.empty()) {
    check_interrupts();
    const char* cursor = text.data();
    const char32_t character = utf8::next(cursor);
    const auto rule = character < 0x80 ? rules.end() : rules.find(character);
    has_changed = has_changed || rule != rules.end();
    plain += rule != rules.end() ? std::string_view(rule->second) : std::string_view(text.data(), cursor);
    text.remove_prefix(cursor - text.data());
  }
  return has_changed;
}

}  // namespace pgwisp::unaccent
