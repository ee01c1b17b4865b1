#include "types/time/templates/time_template.h"

#include <algorithm>

#include "base/sql_error.h"
#include "types/call_context.h"
#include "types/numbers/templates/format_template.h"

namespace pgwisp {
namespace {

using enum TimeTemplate::Pattern;
using Item = TimeTemplate::Item;

/// Each may also be in lower case. A longer one comes before its prefix.
// clang-format off
constexpr Item spellings[] = {
    {year_with_comma, "Y,YYY"}, {year, "YYYY", 4}, {year, "YYY", 3}, {year, "YY", 2}, {year, "Y", 1},
    {month_name, "MONTH"}, {month_name, "Month"}, {month_name, "MON", 3}, {month_name, "Mon", 3},
    {month, "MM", 2}, {roman_month, "RM"}, {century, "CC", 2}, {quarter, "Q", 1}, {julian_day, "J", 1},
    {weekday_name, "DAY"}, {weekday_name, "Day"}, {weekday_name, "DY", 3}, {weekday_name, "Dy", 3},
    {day_of_year, "DDD", 3}, {day, "DD", 2}, {day_of_week, "D", 1}, {week, "WW", 2}, {week_of_month, "W", 1},
    {hour24, "HH24", 2}, {hour12, "HH12", 2}, {hour12, "HH", 2}, {minute, "MI", 2},
    {second_of_day, "SSSSS", 5}, {second_of_day, "SSSS", 4}, {second, "SS", 2},
    {millisecond, "MS", 3}, {microsecond, "US", 6},
    {fraction, "FF1", 1}, {fraction, "FF2", 2}, {fraction, "FF3", 3},
    {fraction, "FF4", 4}, {fraction, "FF5", 5}, {fraction, "FF6", 6},
    {iso_day_of_year, "IDDD", 3}, {iso_day_of_week, "ID", 1}, {iso_week, "IW", 2},
    {iso_year, "IYYY", 4}, {iso_year, "IYY", 3}, {iso_year, "IY", 2}, {iso_year, "I", 1},
    {meridiem, "AM"}, {meridiem, "PM"}, {meridiem, "A.M."}, {meridiem, "P.M."},
    {era, "AD"}, {era, "BC"}, {era, "A.D."}, {era, "B.C."},
    {zone_hour, "TZH", 2}, {zone_minute, "TZM", 2}, {zone_name, "TZ", 2}, {zone_offset, "OF", 2},
    {fixed_mode, "FX"},
};
// clang-format on

std::optional<Item> take_pattern(TextCursor& text) {
  for (Item item : spellings) {
    const std::string_view rest = text.rest();
    if (item.text[0] != ascii::to_upper(text.peek())) continue;
    if (!text.take(item.text) && !text.take(ascii::to_lower(item.text))) continue;
    item.text = rest.substr(0, item.text.size());
    if (text.take("TH")) {
      item.ordinal = TimeTemplate::Ordinal::upper_case;
    } else if (text.take("th")) {
      item.ordinal = TimeTemplate::Ordinal::lower_case;
    } else {
      text.take("SP");
    }
    return item;
  }
  return std::nullopt;
}

}  // namespace

void TimeTemplate::require_locale(const FormatSettings& formats) const {
  if (!formats.has_english_names && std::ranges::any_of(items, &Item::is_translated))
    throw not_supported("the template prefix TM where lc_time is not C or English");
}

bool is_template_separator(char c) {
  return ascii::is_space(c) || (c > ' ' && c <= '~' && !ascii::is_letter(c) && !ascii::is_digit(c));
}

TimeTemplate::TimeTemplate(std::string_view text, Rules followed) : rules(followed) {
  for (TextCursor cursor(text); !cursor.at_end();) {
    const bool is_trimmed = cursor.take("FM") || cursor.take("fm");
    const bool is_translated = !is_trimmed && (cursor.take("TM") || cursor.take("tm"));
    if (std::optional<Item> item = take_pattern(cursor)) {
      item->is_trimmed = is_trimmed;
      item->is_translated = is_translated;
      items.push_back(*item);
    } else if (!cursor.at_end()) {
      if (rules == Rules::standard && std::string_view("\"-./,':; ").find(cursor.peek()) == std::string_view::npos) {
        throw SqlError(SqlState::invalid_datetime_format, "invalid datetime format separator: \"{}\"",
                       cursor.take_character());
      }
      const Pattern kind = cursor.peek() != '"' && is_template_separator(cursor.peek()) ? separator : literal;
      for (const std::string_view character : take_template_literal(cursor)) items.push_back({kind, character});
    }
  }
}

}  // namespace pgwisp
