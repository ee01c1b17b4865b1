#include "types/time/templates/template_reader.h"

#include <span>

#include "base/sql_error.h"
#include "types/numbers/templates/format_template.h"
#include "types/time/calendar.h"
#include "types/time/changes.h"

namespace pgwisp {
namespace {

using enum TimeTemplate::Pattern;
using Item = TimeTemplate::Item;

/// The year nearest to 2020 that ends in these digits.
int complete_year(int digits) {
  if (digits < 100) return digits + (digits < 70 ? 2000 : 1900);
  return digits < 1000 ? digits + (digits < 520 ? 2000 : 1000) : digits;
}

class TemplateReader {
 public:
  TemplateReader(std::string_view text, const TimeTemplate& format, const TimeZone* session_zone)
      : text_(text),
        session_zone_(session_zone),
        items_(format.items),
        is_standard_(format.rules == TimeTemplate::Rules::standard),
        is_fixed_(is_standard_) {}

  TemplateFields read() {
    for (; position_ < items_.size() && !text_.at_end(); ++position_) {
      const bool is_field = item().pattern < separator;
      if (item().pattern != fixed_mode && (is_field || position_ == 0)) skip_blanks();
      if (!is_field) {
        is_standard_ ? match_literal() : skip_literal();
        continue;
      }
      note_calendar();
      read_field();
      if (item().pattern <= last_number && item().pattern != zone_minute &&
          item().ordinal != TimeTemplate::Ordinal::none) {
        text_.take_character();
        text_.take_character();
      }
      spare_ = 0;
      skip_blanks();
    }
    if (is_standard_) expect_end();
    return fields_;
  }

 private:
  const Item& item() const { return items_[position_]; }

  void skip_blanks() {
    if (!is_fixed_) spare_ += std::ssize(text_.take_while(ascii::is_space));
  }

  /// Without FX, a separator matches any separator or none, and other text is matched by spare blanks first.
  void skip_literal() {
    const bool is_unmatched = item().pattern == separator ? !is_template_separator(text_.peek()) : spare_ > 0;
    if (!is_fixed_ && is_unmatched) {
      --spare_;
    } else {
      text_.take_character();
    }
  }

  void match_literal() {
    if (text_.take(item().text)) return;
    throw SqlError(SqlState::invalid_datetime_format, "unmatched format {} \"{}\"",
                   item().pattern == separator ? "separator" : "character", item().text);
  }

  void expect_end() const {
    if (position_ < items_.size())
      throw SqlError(SqlState::invalid_datetime_format, "input string is too short for datetime format");
    if (!ascii::trim(text_.rest()).empty())
      throw SqlError(SqlState::invalid_datetime_format,
                     "trailing characters remain in input string after datetime format");
  }

  void note_calendar() {
    const TimeTemplate::Pattern pattern = item().pattern;
    if (pattern < year || pattern > roman_month) return;
    const bool is_week_date = pattern >= iso_year && pattern <= iso_day_of_week;
    if (fields_.is_week_date == !is_week_date) {
      throw SqlError(SqlState::invalid_datetime_format, "invalid combination of date conventions")
          .hint("Do not mix Gregorian and ISO week date conventions in a formatting template.");
    }
    fields_.is_week_date = is_week_date;
  }

  void set(int& field, int value) const {
    if (field != 0 && field != value) {
      throw SqlError(SqlState::invalid_datetime_format, "conflicting values for \"{}\" field in formatting string",
                     item().text);
    }
    field = value;
  }

  SqlError invalid_value(std::string_view value) const {
    return {SqlState::invalid_datetime_format, "invalid value \"{}\" for \"{}\"", value, item().text};
  }

  /// Whether digits may follow at once, so that the number has to be cut at its width.
  bool needs_exact_width() const {
    if (item().is_trimmed || item().ordinal != TimeTemplate::Ordinal::none || position_ + 1 == items_.size())
      return false;
    const Item& next = items_[position_ + 1];
    return next.pattern <= last_number || (next.pattern == literal && ascii::is_digit(next.text[0]));
  }

  /// Returns the characters that it took.
  int read_number(int& field) {
    const std::size_t before = text_.rest().size();
    text_.take_while(ascii::is_space);
    TextCursor ahead = text_;
    for (int count = 0; count < item().width; ++count) ahead.take_character();
    const std::string_view shown = text_.rest().substr(0, text_.rest().size() - ahead.rest().size());
    const bool is_exact = needs_exact_width();
    if (is_exact && std::ssize(shown) < item().width)
      throw SqlError(SqlState::invalid_datetime_format, "source string too short for \"{}\" formatting field",
                     item().text);

    TextCursor digits(is_exact ? shown : text_.rest());
    const std::optional<int> value = digits.take_integer<int>();
    if (!value || (is_exact && !digits.at_end())) throw invalid_value(shown);
    if (digits.overflowed())
      throw SqlError(SqlState::datetime_field_overflow, "value for \"{}\" in source string is out of range",
                     item().text);
    text_ = is_exact ? ahead : digits;
    set(field, *value);
    return static_cast<int>(before - text_.rest().size());
  }

  void read_fraction(int& field, int decimals) {
    const int length = read_number(field);
    if (length < decimals) field *= static_cast<int>(powers_of_ten[decimals - length]);
  }

  /// The first index from `count` - 1 down whose word comes next in the text, in any case.
  template <class Word>
  int read_choice(int count, Word word_at) {
    for (int index = count - 1; index >= 0; --index) {
      const auto word = word_at(index);
      if (!ascii::equal_ignoring_case(text_.rest().substr(0, word.size()), word)) continue;
      text_.take_bytes(word.size());
      return index;
    }
    throw invalid_value(text_.take_while([](char c) {
      return !ascii::is_space(c);
    })).detail("The given value did not match any of the allowed values for this field.");
  }

  int read_name(std::span<const std::string_view> names) {
    const std::size_t length = item().width != 0 ? item().width : std::string_view::npos;
    return 1 + read_choice(static_cast<int>(names.size()), [&](int index) { return names[index].substr(0, length); });
  }

  /// 0 for the first pair of letters and 1 for the second.
  int read_initials(std::string_view pairs) {
    return read_choice(2, [&](int index) {
      const std::string_view pair = pairs.substr(index * 2, 2);
      return item().text.size() == 2 ? std::string(pair) : std::string{pair[0], '.', pair[1], '.'};
    });
  }

  void read_year() {
    if (read_number(fields_.year) < 4 && item().width < 4) fields_.year = complete_year(fields_.year);
    fields_.year_width = item().width;
  }

  void read_year_with_comma() {
    text_.take_while(ascii::is_space);
    const std::optional<int> thousands = text_.take_integer<int>();
    const bool has_comma = text_.take(',');
    TextCursor digits(text_.rest().substr(0, 3));
    const std::size_t length = digits.rest().size();
    const std::optional<int> rest = digits.take_integer<int>();
    if (!thousands || !has_comma || !rest)
      throw SqlError(SqlState::invalid_datetime_format, "invalid input string for \"Y,YYY\"");
    if (std::abs(std::int64_t{*thousands}) > 2'000'000)
      throw SqlError(SqlState::datetime_field_overflow, "value for \"Y,YYY\" in source string is out of range");
    text_.take_bytes(length - digits.rest().size());
    set(fields_.year, *thousands * 1000 + *rest);
    fields_.year_width = 4;
  }

  void read_zone_hour() {
    // A separator of the template may have taken the minus.
    const bool after_minus = spare_ > 0 && text_.rest().data()[-1] == '-';
    const bool is_positive = text_.take('+') || text_.take(' ');
    fields_.zone_sign = !is_positive && (text_.take('-') || after_minus) ? -1 : 1;
    read_number(fields_.zone_hour);
  }

  /// Takes the longest abbreviation that the text begins with; false if it begins with no letter.
  bool read_zone_name() {
    constexpr std::size_t longest = 10;
    const std::string_view letters = TextCursor(text_.rest().substr(0, longest)).take_while(ascii::is_letter);
    if (letters.empty()) return false;
    for (std::size_t size = letters.size(); size > 0; --size) {
      fields_.named_zone = NamedZone::of_abbreviation(letters.substr(0, size), session_zone_);
      if (!fields_.named_zone) continue;
      fields_.zone_sign = 0;
      text_.take_bytes(size);
      return true;
    }
    throw invalid_value(text_.rest()).detail("No time zone has this abbreviation.");
  }

  void read_zone() {
    if (!changes::zones_in_templates.apply()) {
      throw SqlError(SqlState::feature_not_supported, "formatting field \"{}\" is only supported in to_char",
                     item().text)
          .hint("{}", changes::zones_in_templates.hint());
    }
    if (item().pattern == zone_name && read_zone_name()) return;
    read_zone_hour();
    if (text_.take(':')) read_number(fields_.zone_minute);
  }

  int& plain_field() {
    switch (item().pattern) {
      case hour12: fields_.has_12_hour_clock = true; return fields_.hour;
      case hour24: return fields_.hour;
      case minute: return fields_.minute;
      case second: return fields_.second;
      case second_of_day: return fields_.second_of_day;
      case zone_minute: fields_.zone_sign = fields_.zone_sign < 0 ? -1 : 1; return fields_.zone_minute;
      case century: return fields_.century;
      case julian_day: return fields_.julian_day;
      case month: return fields_.month;
      case day: return fields_.day;
      case day_of_year:
      case iso_day_of_year: return fields_.day_of_year;
      case day_of_week: return fields_.day_of_week;
      case week:
      case iso_week: return fields_.week;
      case week_of_month: return fields_.week_of_month;
      default: return ignored_ = 0;
    }
  }

  void read_field() {
    switch (item().pattern) {
      case fixed_mode: is_fixed_ = true; return;
      case millisecond: return read_fraction(fields_.millisecond, 3);
      case fraction: fields_.precision = item().width; [[fallthrough]];
      case microsecond: return read_fraction(fields_.microsecond, 6);
      case year:
      case iso_year: return read_year();
      case year_with_comma: return read_year_with_comma();
      case iso_day_of_week:
        read_number(fields_.day_of_week);
        fields_.day_of_week = fields_.day_of_week >= 7 ? 1 : fields_.day_of_week + 1;
        return;
      case month_name: return set(fields_.month, read_name(month_names));
      case weekday_name:
        // PostgreSQL looks for a conflict before it counts Sunday as 1, so it refuses most repeats of the day.
        set(fields_.day_of_week, read_name(weekday_names) - 1);
        ++fields_.day_of_week;
        return;
      case roman_month:
        return set(fields_.month, 1 + read_choice(months_per_year, [](int index) { return roman_numeral(index + 1); }));
      case meridiem: fields_.has_12_hour_clock = true; return set(fields_.is_afternoon, read_initials("AMPM"));
      case era: return set(fields_.is_before_christ, read_initials("ADBC"));
      case zone_hour: return read_zone_hour();
      case zone_name:
      case zone_offset: return read_zone();
      default: read_number(plain_field());
    }
  }

  TextCursor text_;
  const TimeZone* session_zone_;
  std::span<const Item> items_;
  std::size_t position_ = 0;
  TemplateFields fields_;
  bool is_standard_;
  /// FX is in force.
  bool is_fixed_;
  /// The characters skipped since the last field, less those that the template had there.
  std::ptrdiff_t spare_ = 0;
  int ignored_ = 0;
};

}  // namespace

TemplateFields read_by_template(std::string_view text, const TimeTemplate& format, const TimeZone* session_zone) {
  return TemplateReader(text, format, session_zone).read();
}

}  // namespace pgwisp
