#include "types/text/libc_order.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <string>

#include "conversion/utf8.h"

namespace pgwisp {
namespace {

/// Where a locale of the C library departs from ICU's for its language.
struct Tailoring {
  /// The start of the locale's name.
  std::string_view locales;
  /// ICU's keywords, to add to the locale's language tag.
  std::string_view keywords;
  /// ICU's rules, to use in its place.
  std::u16string_view rules;
};

constexpr std::string_view capitals_first = "-u-kf-upper";
// In these a blank counts, and sorts before the currency signs, which are the first characters that do.
constexpr std::u16string_view spanish = u"[import es]&[before 1]¤<' '";
constexpr std::u16string_view polish = u"[import pl]&[before 1]¤<' '";
// In these, digits follow the Latin letters. ICU heeds the keyword for that in sort keys, but not in comparisons.
constexpr std::u16string_view czech = u"[import cs]&[before 1]α<*0-9";
constexpr std::u16string_view slovak = u"[import sk]&[before 1]α<*0-9";

constexpr std::array<Tailoring, 12> tailorings{{
    {"ca_ES", "", spanish},
    {"cs_", "", czech},
    {"en_CA", capitals_first},
    {"es_", "", spanish},
    {"et_", capitals_first},
    {"fr_CA", capitals_first},
    {"nb_", capitals_first},
    {"pl_", "", polish},
    {"ru_", "-u-kr-latn"},
    {"sk_", "", slovak},
    {"tr_", capitals_first},
    {"uk_", capitals_first},
}};

/// Ranks the character at the offset: the end of the text, then what is passed over, then all else.
std::pair<bool, char32_t> rank_at(std::string_view text, std::size_t offset) {
  if (offset == text.size()) return {false, 0};
  const char* cursor = text.data() + offset;
  const char32_t character = utf8::next(cursor);
  return {u_isalnum(character) || u_charType(character) == U_CURRENCY_SYMBOL, character};
}

}  // namespace

UCollator* open_libc_collator(std::string_view locale, UErrorCode& status) {
  const auto* const found =
      std::ranges::find_if(tailorings, [&](const Tailoring& known) { return locale.starts_with(known.locales); });
  const Tailoring tailoring = found != tailorings.end() ? *found : Tailoring{};
  std::string name = std::string(locale).append(tailoring.keywords);
  std::ranges::replace(name, '_', '-');
  UCollator* const collator = tailoring.rules.empty() ? ucol_open(name.c_str(), &status)
                                                      : ucol_openRules(tailoring.rules.data(), tailoring.rules.size(),
                                                                       UCOL_DEFAULT, UCOL_DEFAULT, nullptr, &status);
  ucol_setAttribute(collator, UCOL_ALTERNATE_HANDLING, UCOL_SHIFTED, &status);
  if (U_SUCCESS(status)) ucol_setMaxVariable(collator, UCOL_REORDER_CODE_SYMBOL, &status);
  return collator;
}

int break_libc_tie(std::string_view left, std::string_view right) {
  const std::size_t common = utf8::truncate(left, std::ranges::mismatch(left, right).in1 - left.begin()).size();
  const auto order = rank_at(left, common) <=> rank_at(right, common);
  return static_cast<int>(std::is_gt(order)) - static_cast<int>(std::is_lt(order));
}

}  // namespace pgwisp
