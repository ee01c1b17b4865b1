// Zones that are spelled out in full, such as "UTC+3" or "CET-1CEST,M3.5.0,M10.5.0/3".
#include "base/text_cursor.h"
#include "types/time/calendar.h"
#include "types/time/zones/zone_rules.h"

namespace pgwisp {
namespace {

/// When the clocks change in each year.
struct Change {
  enum class Kind : std::uint8_t { weekday_of_month, day_without_leap, day_from_zero };
  Kind kind = Kind::weekday_of_month;
  int month = 0;
  /// 5 means the last.
  int week = 0;
  int day = 0;
  std::int32_t local_time = 2 * 3600;

  std::int64_t local_seconds(std::int64_t year) const { return day_number(year) * seconds_per_day + local_time; }

  std::int64_t day_number(std::int64_t year) const {
    const std::int64_t new_year = CivilDate{year, 1, 1}.day_number();
    if (kind == Kind::day_from_zero) return new_year + day;
    if (kind == Kind::day_without_leap) return new_year + day - (is_leap_year(year) && day >= 60 ? 0 : 1);
    const std::int64_t first = CivilDate{year, month, 1}.day_number();
    const std::int64_t days = floored_remainder(day - weekday(first), 7) + (week - 1) * 7;
    return first + (days < days_in_month(year, month) ? days : days - 7);
  }
};

struct PosixRules final : TimeZone::Rules {
  std::string standard_name;
  std::int32_t standard_offset = 0;
  /// Empty if the zone has no daylight saving.
  std::string daylight_name;
  std::int32_t daylight_offset = 0;
  // The default is the rule of the United States.
  Change start{.month = 3, .week = 2};
  Change end{.month = 11, .week = 1};

  ZoneState state(bool is_daylight) const {
    return is_daylight ? ZoneState{daylight_offset, true, daylight_name}
                       : ZoneState{standard_offset, false, standard_name};
  }

  ZoneState at_utc(std::int64_t seconds) const override {
    if (daylight_name.empty()) return state(false);
    const std::int64_t year = CivilDate::of(divide_flooring(seconds + standard_offset, seconds_per_day)).year;
    const std::int64_t from = start.local_seconds(year) - standard_offset;
    const std::int64_t until = end.local_seconds(year) - daylight_offset;
    return state(from < until ? seconds >= from && seconds < until : seconds >= from || seconds < until);
  }

  std::int32_t offset_of_local(std::int64_t seconds) const override {
    const std::int32_t later = at_utc(seconds + seconds_per_day).offset;
    return at_utc(seconds - later).offset == later ? later : at_utc(seconds - seconds_per_day).offset;
  }

  std::optional<std::int32_t> fixed_offset() const override {
    return daylight_name.empty() ? std::optional(standard_offset) : std::nullopt;
  }

  std::optional<ZoneState> meaning_of(std::string_view abbreviation, std::int64_t) const override {
    if (abbreviation != standard_name && abbreviation != daylight_name) return std::nullopt;
    return state(abbreviation != standard_name);
  }

  void add_abbreviations(std::set<std::string_view>& all) const override { all.insert({standard_name, daylight_name}); }
};

bool read_name(TextCursor& text, std::string& name) {
  if (text.take('<')) {
    name = text.take_while([](char c) { return c != '>'; });
    return text.take('>');
  }
  name = text.take_while([](char c) { return !ascii::is_digit(c) && c != ',' && c != '-' && c != '+'; });
  return true;
}

bool read_number(TextCursor& text, int lowest, int highest, int& number) {
  if (!ascii::is_digit(text.peek())) return false;
  number = *text.take_integer<int>();
  return number >= lowest && number <= highest;
}

/// [+-]hh[:mm[:ss]], times `sign`.
bool read_duration(TextCursor& text, int sign, std::int32_t& duration) {
  if (!text.take('+') && text.take('-')) sign = -sign;
  int hours = 0;
  int minutes = 0;
  int seconds = 0;
  if (!read_number(text, 0, 167, hours) || (text.take(':') && !read_number(text, 0, 59, minutes)) ||
      (text.take(':') && !read_number(text, 0, 60, seconds)))
    return false;
  duration = sign * ((hours * 60 + minutes) * 60 + seconds);
  return true;
}

bool read_change_day(TextCursor& text, Change& change) {
  if (text.take('M')) {
    return read_number(text, 1, 12, change.month) && text.take('.') && read_number(text, 1, 5, change.week) &&
           text.take('.') && read_number(text, 0, 6, change.day);
  }
  const bool skips_leap_day = text.take('J');
  change.kind = skips_leap_day ? Change::Kind::day_without_leap : Change::Kind::day_from_zero;
  return read_number(text, skips_leap_day ? 1 : 0, 365, change.day);
}

bool read_change(TextCursor& text, Change& change) {
  return text.take(',') && read_change_day(text, change) &&
         (!text.take('/') || read_duration(text, 1, change.local_time));
}

// POSIX counts offsets westwards.
bool read_rules(TextCursor& text, PosixRules& rules) {
  if (!read_name(text, rules.standard_name) || !read_duration(text, -1, rules.standard_offset)) return false;
  if (text.at_end()) return true;
  if (!read_name(text, rules.daylight_name) || rules.daylight_name.empty()) return false;
  rules.daylight_offset = rules.standard_offset + 3600;
  if (!text.at_end() && text.peek() != ',' && !read_duration(text, -1, rules.daylight_offset)) return false;
  return text.at_end() || (read_change(text, rules.start) && read_change(text, rules.end) && text.at_end());
}

}  // namespace

std::shared_ptr<const TimeZone::Rules> parse_posix_zone(std::string_view text) {
  PosixRules rules;
  TextCursor cursor(text);
  return read_rules(cursor, rules) ? std::make_shared<PosixRules>(std::move(rules)) : nullptr;
}

}  // namespace pgwisp
