// to_char for timestamps and intervals.
#include "base/sql_error.h"
#include "types/call_context.h"
#include "types/define.h"
#include "types/numbers/integers/integer_text.h"
#include "types/numbers/templates/format_template.h"
#include "types/time/moments/moments.h"
#include "types/time/templates/time_template.h"

namespace pgwisp {
namespace {

using enum TimeTemplate::Pattern;
using Item = TimeTemplate::Item;

/// Writes a moment on some zone's clocks, or the fields of an interval, by a template.
class TimeLayout {
 public:
  TimeLayout(std::int64_t local, ZoneState zone)
      : day_number_(day_of(local)),
        date_(CivilDate::of(day_number_)),
        clock_(ClockTime::of(time_of(local))),
        day_of_year_(date_.day_of_year()),
        zone_(zone) {}

  explicit TimeLayout(const Interval& interval)
      : day_number_(CivilDate{divide_flooring(interval.months - 1LL, months_per_year),
                              static_cast<int>(floored_remainder(interval.months - 1LL, months_per_year)) + 1, 0}
                        .day_number() +
                    interval.days),
        date_{interval.months / months_per_year, interval.months % months_per_year, interval.days},
        clock_(ClockTime::of(interval.time)),
        day_of_year_(std::int64_t{interval.months} * Interval::days_per_month + interval.days),
        is_interval_(true) {}

  std::optional<Text> write(CallFrame& frame, std::string_view format) {
    if (format.empty()) return std::nullopt;
    const TimeTemplate& parsed = template_argument<TimeTemplate>(frame, format);
    parsed.require_locale(frame.context().formats());
    for (const Item& item : parsed.items) {
      const std::size_t start = out_.size();
      if (item.pattern > last_number) {
        write_words(item);
        continue;
      }
      write_number(item);
      if (item.ordinal != TimeTemplate::Ordinal::none && out_.size() > start && item.pattern != zone_minute)
        out_ += ordinal_suffix(std::string_view(out_).substr(start), item.ordinal == TimeTemplate::Ordinal::upper_case);
    }
    return frame.arena().copy(out_);
  }

 private:
  void require_moment() const {
    if (!is_interval_) return;
    throw SqlError(SqlState::invalid_datetime_format, "invalid format specification for an interval value")
        .hint("Intervals are not tied to specific calendar dates.");
  }

  /// The width includes any sign.
  void put(std::int64_t number, int width) {
    char digits[int64_text_room];
    const std::string_view text(digits, write_int64(digits, std::abs(number)));
    if (number < 0) out_ += '-';
    out_.append(std::max<std::ptrdiff_t>(width - std::ssize(text) - static_cast<int>(number < 0), 0), '0') += text;
  }
  /// A negative `source` makes room for a sign.
  void put_field(const Item& item, std::int64_t number, std::int64_t source = 0) {
    put(number, item.is_trimmed ? 0 : item.width + static_cast<int>(source < 0));
  }
  void put_signed_field(const Item& item, std::int64_t number) { put_field(item, number, number); }

  std::int64_t shown_year(std::int64_t number) const { return is_interval_ ? number : year_of_era(number); }

  void put_year(const Item& item, std::int64_t number) {
    number = shown_year(number);
    put_field(item, item.width == 4 ? number : number % powers_of_ten[item.width],
              item.width == 1 ? 0 : shown_year(date_.year));
  }

  std::int64_t century_number() const {
    if (is_interval_) return date_.year / 100;
    return date_.year > 0 ? (date_.year + 99) / 100 : date_.year / 100 - 1;
  }

  void write_number(const Item& item) {
    switch (item.pattern) {
      case hour12: return put_field(item, clock_.hour % 12 == 0 ? 12 : clock_.hour % 12, clock_.hour);
      case hour24: return put_signed_field(item, clock_.hour);
      case minute: return put_signed_field(item, clock_.minute);
      case second: return put_signed_field(item, clock_.second);
      case millisecond:
      case microsecond:
      case fraction: return put(clock_.microsecond / powers_of_ten[max_time_precision - item.width], item.width);
      case second_of_day: return put(clock_.microseconds() / microseconds_per_second, 0);
      case zone_minute: require_moment(); return put(std::abs(zone_.offset) / 60 % 60, 2);
      case century: return put_signed_field(item, century_number());
      case quarter: return date_.month == 0 ? void() : put((date_.month - 1) / 3 + 1, 0);
      case julian_day: return put(day_number_ + julian_day_of_epoch, 0);
      case year: return put_year(item, date_.year);
      case year_with_comma:
        put(shown_year(date_.year) / 1000, 0);
        out_ += ',';
        return put(shown_year(date_.year) % 1000, 3);
      case month: return put_signed_field(item, date_.month);
      case day: return put_field(item, date_.day);
      case day_of_year: return put_field(item, day_of_year_);
      case day_of_week: require_moment(); return put(weekday(day_number_) + 1, 0);
      case week: return put_field(item, (day_of_year_ - 1) / 7 + 1);
      case week_of_month: return put((date_.day - 1LL) / 7 + 1, 0);
      case iso_year: return put_year(item, IsoWeek::of(day_number_).year);
      case iso_week: return put_field(item, IsoWeek::of(day_number_).week);
      case iso_day_of_year: return put_field(item, (IsoWeek::of(day_number_).week - 1) * 7 + iso_weekday(day_number_));
      default: require_moment(); return put(iso_weekday(day_number_), 0);
    }
  }

  /// In the case of the pattern's own letters, and padded to `width`.
  void put_word(const Item& item, std::string_view word, std::size_t width = 0) {
    const bool is_capitalised = ascii::is_upper(item.text[0]) && ascii::is_lower(item.text[1]);
    out_ += is_capitalised                  ? std::string(word)
            : ascii::is_upper(item.text[0]) ? ascii::to_upper(word)
                                            : ascii::to_lower(word);
    if (!item.is_trimmed && width > word.size()) out_.append(width - word.size(), ' ');
  }

  void put_name(const Item& item, std::string_view name) {
    constexpr std::size_t longest = 9;
    if (item.width != 0) return put_word(item, name.substr(0, item.width));
    put_word(item, name, item.is_translated ? 0 : longest);
  }

  void put_initials(const Item& item, std::string_view letters) {
    put_word(item, item.text.size() == 2 ? std::string(letters) : std::string{letters[0], '.', letters[1], '.'});
  }

  void put_roman_month(const Item& item) {
    if (date_.month == 0 && date_.year == 0) return;
    const int number = date_.month > 0 ? date_.month : date_.month < 0 ? 13 + date_.month : date_.year > 0 ? 12 : 1;
    put_word(item, roman_numeral(number), 4);
  }

  void put_offset(const Item& item) {
    const int seconds = std::abs(zone_.offset);
    out_ += zone_.offset < 0 ? '-' : '+';
    put(seconds / 3600, item.is_trimmed && item.pattern == zone_offset ? 0 : 2);
    if (item.pattern == zone_hour || seconds % 3600 == 0) return;
    out_ += ':';
    put(seconds / 60 % 60, 2);
  }

  void write_words(const Item& item) {
    switch (item.pattern) {
      case month_name: require_moment(); return put_name(item, month_names[date_.month - 1]);
      case weekday_name: require_moment(); return put_name(item, weekday_names[weekday(day_number_)]);
      case roman_month: return put_roman_month(item);
      case meridiem: return put_initials(item, clock_.hour % 24 >= 12 ? "PM" : "AM");
      case era: require_moment(); return put_initials(item, date_.year > 0 ? "AD" : "BC");
      case zone_name:
        require_moment();
        out_ += item.text == "tz" ? ascii::to_lower(zone_.abbreviation) : std::string(zone_.abbreviation);
        return;
      case zone_hour:
      case zone_offset: require_moment(); return put_offset(item);
      case fixed_mode: return;
      default: out_ += item.text;
    }
  }

  std::int64_t day_number_;
  CivilDate date_;
  ClockTime clock_;
  std::int64_t day_of_year_;
  ZoneState zone_;
  bool is_interval_ = false;
  std::string out_;
};

template <class Moment>
std::optional<Text> moment_to_char(CallFrame& frame, Moment moment, Text format) {
  if (!is_finite_moment(moment.value)) return std::nullopt;
  ZoneState zone;
  if (std::is_same_v<Moment, TimestampTz>) zone = session_zone(frame.context()).at_utc(second_of(moment.value));
  return TimeLayout(moment.value + zone.offset * microseconds_per_second, zone).write(frame, format);
}

std::optional<Text> interval_to_char(CallFrame& frame, Interval interval, Text format) {
  if (!interval.is_finite()) return std::nullopt;
  return TimeLayout(interval).write(frame, format);
}

constexpr auto functions =
    builtins(function<moment_to_char<Timestamp>>("to_char").stable(),
             function<moment_to_char<TimestampTz>>("to_char").stable(), function<interval_to_char>("to_char").stable());

}  // namespace

extern constinit const Module time_to_char_module{.functions = functions};

}  // namespace pgwisp
