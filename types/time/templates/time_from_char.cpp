// to_timestamp and to_date.
#include "base/sql_error.h"
#include "types/call_context.h"
#include "types/define.h"
#include "types/numbers/templates/format_template.h"
#include "types/time/moments/moments.h"
#include "types/time/templates/template_reader.h"
#include "types/time/time_tokens.h"
#include "types/time/zones/zone_abbreviations.h"

namespace pgwisp {
namespace {

std::int64_t given_or(std::int64_t given, std::int64_t fallback) { return given != 0 ? given : fallback; }

std::int64_t time_from(const TemplateFields& fields) {
  ClockTime clock = ClockTime::of(fields.second_of_day * microseconds_per_second);
  const std::int64_t microsecond = fields.millisecond * std::int64_t{1000} + fields.microsecond;
  clock = {given_or(fields.hour, clock.hour), static_cast<int>(given_or(fields.minute, clock.minute)),
           static_cast<int>(given_or(fields.second, clock.second))};
  if (fields.has_12_hour_clock) {
    if (clock.hour < 1 || clock.hour > 12) {
      throw SqlError(SqlState::invalid_datetime_format, "hour \"{}\" is invalid for the 12-hour clock", clock.hour)
          .hint("Use the 24-hour clock, or give an hour between 1 and 12.");
    }
    clock.hour = clock.hour % 12 + fields.is_afternoon * 12;
  }
  expect_in_range(clock.is_valid() && clock.hour < 24 && clock.second < 60 && microsecond >= 0 &&
                  microsecond < microseconds_per_second);
  return clock.microseconds() + microsecond;
}

std::int64_t year_from(const TemplateFields& fields) {
  const std::int64_t era = fields.is_before_christ != 0 ? -1 : 1;
  const std::int64_t century = era * fields.century;
  if (century == 0 || (fields.year != 0 && fields.year_width > 2)) {
    const std::int64_t year = era * fields.year;
    return year < 0 ? year + 1 : year;
  }
  if (fields.year == 0) return century > 0 ? century * 100 - 99 : century * 100 + 1;
  const std::int64_t in_century = given_or(fields.year % 100, 100);
  return century > 0 ? (century - 1) * 100 + in_century : (century + 1) * 100 - in_century + 1;
}

/// Fills in the month and the day where they have not been given.
void apply_day_of_year(CivilDate& date, std::int64_t day_of_year) {
  int month = 1;
  for (; month <= months_per_year && day_of_year > days_in_month(date.year, month); ++month)
    day_of_year -= days_in_month(date.year, month);
  if (date.month <= 1) date.month = month;
  if (date.day <= 1) date.day = static_cast<int>(std::clamp<std::int64_t>(day_of_year, 0, 32));
}

std::int64_t day_from(const TemplateFields& fields) {
  const bool is_week_date = fields.is_week_date.value_or(false);
  CivilDate date{year_from(fields), 1, 1};
  if (fields.julian_day != 0) date = CivilDate::of(fields.julian_day - julian_day_of_epoch);
  std::int64_t day_of_year = fields.day_of_year;
  if (fields.week != 0 && is_week_date) {
    const int after_monday = fields.day_of_week == 0 ? 0 : fields.day_of_week > 1 ? fields.day_of_week - 2 : 6;
    date = CivilDate::of(IsoWeek{date.year, fields.week}.monday() + after_monday);
  } else if (fields.week != 0) {
    day_of_year = fields.week * std::int64_t{7} - 6;
  }
  const std::int64_t day = fields.week_of_month != 0 ? fields.week_of_month * std::int64_t{7} - 6 : fields.day;
  date.day = static_cast<int>(std::clamp<std::int64_t>(given_or(day, date.day), 0, 32));
  date.month = static_cast<int>(given_or(fields.month, date.month));

  if (day_of_year != 0 && (date.month <= 1 || date.day <= 1)) {
    if (date.year == 0 && fields.is_before_christ == 0)
      throw SqlError(SqlState::invalid_datetime_format, "cannot calculate day of year without year information");
    if (is_week_date) return IsoWeek{date.year, 1}.monday() + day_of_year - 1;
    apply_day_of_year(date, day_of_year);
  }
  // Without a year the day is not held to its month's length, and runs on into the next.
  const bool has_year = fields.year != 0 || fields.century != 0 || fields.julian_day != 0;
  expect_in_range(CivilDate{date.year, date.month, 1}.is_valid() &&
                  CivilDate{date.year, has_year ? date.month : 1, date.day}.is_valid());
  return date.day_number();
}

TemplateMoment read(CallFrame& frame, std::string_view text, std::string_view format) {
  const TimeTemplate& parsed = template_argument<TimeTemplate>(frame, format);
  parsed.require_locale(frame.context().formats());
  return moment_by_template(text, parsed, frame.context().formats().time_zone);
}

TimestampTz timestamp_from_char(CallFrame& frame, Text text, Text format) {
  const auto [day, time, offset, precision] = read(frame, text, format);
  const __int128 utc =
      offset ? to_utc(day, time, NamedZone(*offset)) : to_utc(day, time, session_zone(frame.context()));
  return {round_to_precision(checked_timestamp(utc), precision)};
}

Date date_from_char(CallFrame& frame, Text text, Text format) {
  const std::int64_t day = read(frame, text, format).day;
  if (!is_valid_date(day)) throw SqlError(SqlState::datetime_field_overflow, "date out of range: \"{}\"", text.view());
  return {static_cast<std::int32_t>(day)};
}

constexpr auto functions =
    builtins(function<timestamp_from_char>("to_timestamp").stable(), function<date_from_char>("to_date").stable());

}  // namespace

TemplateMoment moment_by_template(std::string_view text, const TimeTemplate& format, const TimeZone* session_zone) {
  const TemplateFields fields = read_by_template(text, format, session_zone);
  try {
    const std::int64_t time = time_from(fields);
    TemplateMoment moment{day_from(fields), time, std::nullopt, fields.precision};
    if (fields.named_zone)
      moment.offset = fields.named_zone->offset_of_local(moment.day * seconds_per_day + second_of(time));
    if (fields.zone_sign == 0) return moment;
    if (fields.zone_hour > 15 || !ClockTime{fields.zone_hour, fields.zone_minute}.is_valid())
      throw TimeFault::zone_range;
    moment.offset = fields.zone_sign * (fields.zone_hour * 60 + fields.zone_minute) * 60;
    return moment;
  } catch (TimeFault fault) {
    raise_time_fault(fault, "timestamp", text);
  }
}

extern constinit const Module time_from_char_module{.functions = functions};

}  // namespace pgwisp
