#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace pgwisp {

struct FormatSettings;

/// A parsed template of to_char for times, or of to_timestamp and to_date. It borrows from its text.
struct TimeTemplate {
  /// Those up to `last_number` are written as numbers.
  enum class Pattern : std::uint8_t {
    hour12,
    hour24,
    minute,
    second,
    millisecond,
    microsecond,
    /// FF1 to FF6.
    fraction,
    second_of_day,
    zone_minute,
    century,
    quarter,
    julian_day,
    // The Gregorian date.
    year,
    year_with_comma,
    month,
    day,
    day_of_year,
    day_of_week,
    week,
    week_of_month,
    // The ISO 8601 week date.
    iso_year,
    iso_week,
    iso_day_of_year,
    iso_day_of_week,
    last_number = iso_day_of_week,

    month_name,
    roman_month,
    weekday_name,
    meridiem,
    era,
    zone_hour,
    zone_name,
    zone_offset,
    fixed_mode,
    /// A blank or a punctuation mark outside quotes.
    separator,
    literal,
  };
  enum class Ordinal : std::uint8_t { none, lower_case, upper_case };

  struct Item {
    Pattern pattern;
    /// The spelling, or a literal's one character.
    std::string_view text;
    /// The digits of a number, or the letters of a name; 0 for as many as it takes.
    int width = 0;
    /// FM.
    bool is_trimmed = false;
    /// TM, which in the C locale only drops a name's padding.
    bool is_translated = false;
    Ordinal ordinal = Ordinal::none;
  };

  /// Under those of the SQL standard, which jsonpath follows, a text must match its template to the letter and to the
  /// end, and only some separators may be unquoted.
  enum class Rules : std::uint8_t { lenient, standard };

  explicit TimeTemplate(std::string_view text, Rules followed = Rules::lenient);

  /// Raises 0A000 if it asks for names in a language other than English.
  void require_locale(const FormatSettings& formats) const;

  Rules rules;
  std::vector<Item> items;
};

/// Whether a character is a blank, or ASCII punctuation.
bool is_template_separator(char c);

}  // namespace pgwisp
