#include "types/text/icu_rules.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>

#include "base/sql_error.h"

namespace pgwisp {
namespace {

constexpr std::size_t max_rules_size = 16 << 10;
constexpr int max_string_weight = 10;

/// ICU adds a rule for every canonically equal spelling of a string, and each of these characters multiplies those.
int weight_of(UChar32 character) {
  if (u_getCombiningClass(character) != 0 || character == 'K' || character == ';' || character == '`') return 2;
  return static_cast<int>(character >= 0x80);
}

/// Of the heaviest string between operators. After a star, or in brackets, each character stands alone.
int heaviest_string(const icu::UnicodeString& decomposed) {
  int heaviest = 0;
  int weight = 0;
  bool is_quoted = false;
  bool is_starred = false;
  for (int at = 0; at < decomposed.length(); at = decomposed.moveIndex32(at, 1)) {
    const bool is_escaped = !is_quoted && decomposed[at] == '\\';
    const UChar32 character = decomposed.char32At(at += static_cast<int>(is_escaped));
    const bool is_syntax = !is_quoted && !is_escaped;
    if (!is_escaped && character == '\'') is_quoted = !is_quoted;
    if (is_syntax && character == '#') {
      // A comment, which ends with its line.
      while (at + 1 < decomposed.length() &&
             std::u16string_view(u"\n\f\r\x85\u2028\u2029").find(decomposed[at + 1]) == std::u16string_view::npos)
        ++at;
    } else if (is_syntax && std::u32string_view(U"&<=,;*[]").find(character) != std::u32string_view::npos) {
      weight = 0;
      is_starred = character == '*' || character == '[';
    } else if (!is_starred) {
      heaviest = std::max(heaviest, weight += weight_of(character));
    }
  }
  return heaviest;
}

}  // namespace

void require_modest_rules(std::string_view rules) {
  if (rules.size() > max_rules_size)
    throw SqlError(SqlState::program_limit_exceeded, "ICU rules cannot be longer than {} bytes", max_rules_size);
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* const decomposer = icu::Normalizer2::getNFDInstance(status);
  if (U_FAILURE(status) ||
      heaviest_string(decomposer->normalize(icu::UnicodeString::fromUTF8(rules), status)) <= max_string_weight)
    return;
  throw SqlError(SqlState::program_limit_exceeded, "a string in the ICU rules has too many equivalent spellings")
      .hint("Keep each to {} characters beyond ASCII, counting an accent as two.", max_string_weight);
}

UCollator* open_with_rules(const std::string& locale, const std::string& rules, UErrorCode& status) {
  const icu::LocalUCollatorPointer plain(ucol_open(locale.c_str(), &status));
  if (U_FAILURE(status)) return nullptr;
  int size = 0;
  const UChar* const own = ucol_getRules(plain.getAlias(), &size);
  const icu::UnicodeString all = icu::UnicodeString(own, size) + icu::UnicodeString::fromUTF8(rules);
  return ucol_openRules(all.getBuffer(), all.length(), UCOL_DEFAULT, UCOL_DEFAULT_STRENGTH, nullptr, &status);
}

}  // namespace pgwisp
