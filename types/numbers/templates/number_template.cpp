#include "types/numbers/templates/number_template.h"

#include "base/sql_error.h"
#include "types/call_context.h"
#include "types/numbers/changes.h"
#include "types/numbers/templates/format_template.h"

namespace pgwisp {
namespace {

using enum NumberTemplate::Pattern;

/// Each may also be in lower case. A longer one comes before its prefix.
constexpr NumberTemplate::Item spellings[] = {
    {digit, "9"},     {zero_digit, "0"},  {point, "."},         {point, "D"},  {separator, ","},
    {separator, "G"}, {currency, "L"},    {minus, "MI"},        {plus, "PL"},  {brackets, "PR"},
    {sign, "SG"},     {ignored, "SP"},    {anchored_sign, "S"}, {roman, "RN"}, {ordinal, "TH"},
    {shifted, "V"},   {exponent, "EEEE"}, {fill_mode, "FM"},    {blank, "B"},  {ignored, "C"},
};

std::optional<NumberTemplate::Item> take_pattern(TextCursor& text) {
  for (const auto& [pattern, spelling] : spellings) {
    const std::string_view rest = text.rest();
    if (text.take(spelling) || text.take(ascii::to_lower(spelling)))
      return {{pattern, rest.substr(0, spelling.size())}};
  }
  return std::nullopt;
}

template <class... Arguments>
void refuse_if(bool conflicts, ErrorFormat<Arguments...> message, Arguments&&... arguments) {
  if (conflicts) throw SqlError(SqlState::syntax_error, message, std::forward<Arguments>(arguments)...);
}

}  // namespace

NumberTemplate::NumberTemplate(std::string_view text) {
  for (TextCursor cursor(text); !cursor.at_end();) {
    if (const std::optional<Item> item = take_pattern(cursor)) {
      check(*item);
      add(*item);
    } else {
      for (const std::string_view character : take_template_literal(cursor)) items.push_back({literal, character});
    }
  }
  if (!has(roman) || !changes::roman_numeral_input.apply()) return;
  refuse_if(has(point) || has(blank) || first_zero || has(anchored_sign) || has_plus() || has_minus() ||
                has(brackets) || has(shifted),
            R"("RN" is incompatible with other formats)");
}

void NumberTemplate::require_locale(const FormatSettings& formats) const {
  if (formats.currency_symbol == 0 && has(currency))
    throw not_supported("the template pattern L where lc_monetary is not C or en_US");
  if (formats.has_english_numbers) return;
  for (const Item& item : items) {
    if ((item.pattern == point || item.pattern == separator) && ascii::is_letter(item.text[0]))
      throw not_supported("the template patterns D and G where lc_numeric is not C, en_US or en_GB");
  }
}

void NumberTemplate::check(const Item& item) const {
  refuse_if(has(exponent) && item.pattern != exponent, R"("EEEE" must be the last pattern used)");
  const bool has_free_sign = has_plus() || has_minus();
  switch (item.pattern) {
    case digit:
    case zero_digit: return refuse_if(has(brackets), R"("{}" must be ahead of "PR")", item.text);
    case point:
      refuse_if(has(point), "multiple decimal points");
      return refuse_if(has(shifted), R"(cannot use "V" and decimal point together)");
    case roman: return refuse_if(has(roman) && changes::roman_numeral_input.apply(), R"(cannot use "RN" twice)");
    case shifted: return refuse_if(has(point), R"(cannot use "V" and decimal point together)");
    case anchored_sign:
      refuse_if(has(anchored_sign), R"(cannot use "S" twice)");
      return refuse_if(has_free_sign || has(brackets), R"(cannot use "S" and "PL"/"MI"/"SG"/"PR" together)");
    case minus:
    case plus:
    case sign: return refuse_if(has(anchored_sign), R"(cannot use "S" and "{}" together)", ascii::to_upper(item.text));
    case brackets:
      return refuse_if(has(anchored_sign) || has_free_sign, R"(cannot use "PR" and "S"/"PL"/"MI"/"SG" together)");
    case exponent:
      refuse_if(has(exponent), R"(cannot use "EEEE" twice)");
      return refuse_if(has_free_sign || has(anchored_sign) || has(brackets) || has(blank) || has(fill_mode) ||
                           has(roman) || has(shifted),
                       R"("EEEE" is incompatible with other formats)");
    default: return;
  }
}

void NumberTemplate::add(const Item& item) {
  items.push_back(item);
  if (item.pattern == digit) {
    ++(has(shifted) ? shift : has(point) ? decimals : whole_digits);
  } else if (item.pattern == zero_digit) {
    if (!first_zero && !has(point)) first_zero = whole_digits;
    ++(has(point) ? decimals : whole_digits);
    through_last_zero = whole_digits + decimals;
  } else if (item.pattern == anchored_sign && !has(point)) {
    digits_before_sign = whole_digits;
  } else if (item.pattern == blank && whole_digits + decimals > 0) {
    return;
  }
  patterns_ |= 1U << static_cast<unsigned>(item.pattern);
}

}  // namespace pgwisp
