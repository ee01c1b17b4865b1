// The make_ functions, and timestamps from Unix time.
#include <cmath>

#include "base/sql_error.h"
#include "types/define.h"
#include "types/numbers/floats/floating.h"
#include "types/time/moments/moments.h"
#include "types/time/time_tokens.h"
#include "types/time/zones/zone_argument.h"

namespace pgwisp {
namespace {

using std::int32_t;

/// A negative year is BC.
Date make_date(int32_t year, int32_t month, int32_t day) {
  const CivilDate date{year < 0 ? year + 1 : year, month, day};
  if (year == 0 || !date.is_valid()) {
    throw SqlError(SqlState::datetime_field_overflow, "date field value out of range: {}-{:02}-{:02}", date.year, month,
                   day);
  }
  if (!is_valid_date(date.day_number()))
    throw SqlError(SqlState::datetime_field_overflow, "date out of range: {}-{:02}-{:02}", date.year, month, day);
  return {static_cast<int32_t>(date.day_number())};
}

Time make_time(int32_t hour, int32_t minute, double seconds) {
  const double microseconds = std::rint(seconds * 1e6);
  if (microseconds >= 0 && microseconds <= microseconds_per_minute) {
    ClockTime clock = ClockTime::of(static_cast<std::int64_t>(microseconds));
    clock = {hour, minute, clock.minute * 60 + clock.second, clock.microsecond};
    if (clock.is_valid()) return {clock.microseconds()};
  }
  throw SqlError(SqlState::datetime_field_overflow, "time field value out of range: {}:{:02}:{:02g}", hour, minute,
                 seconds);
}

Timestamp make_timestamp(int32_t year, int32_t month, int32_t day, int32_t hour, int32_t minute, double seconds) {
  const __int128 start = static_cast<__int128>(make_date(year, month, day).value) * microseconds_per_day;
  return {checked_timestamp(start + make_time(hour, minute, seconds).value)};
}

TimestampTz make_in_session_zone(CallFrame& frame, int32_t year, int32_t month, int32_t day, int32_t hour,
                                 int32_t minute, double seconds) {
  return to_timestamptz(make_timestamp(year, month, day, hour, minute, seconds), session_zone(frame.context()));
}

/// Here a bare offset counts eastwards as in a literal, not westwards as in POSIX.
NamedZone zone_of(CallFrame& frame, std::string_view name) {
  const char first = TextCursor(name).peek();
  if (ascii::is_digit(first)) {
    throw SqlError(SqlState::invalid_parameter_value, "invalid input syntax for type numeric time zone: \"{}\"", name)
        .hint(R"(Numeric time zones must have "-" or "+" as first character.)");
  }
  if (first != '+' && first != '-') return zone_argument(frame, name);
  try {
    return NamedZone(parse_zone_offset(name));
  } catch (TimeFault fault) {
    if (fault != TimeFault::zone_range) return zone_argument(frame, name);
    throw SqlError(SqlState::invalid_parameter_value, "numeric time zone \"{}\" out of range", name);
  }
}

TimestampTz make_in_zone(CallFrame& frame, int32_t year, int32_t month, int32_t day, int32_t hour, int32_t minute,
                         double seconds, Text zone) {
  const Timestamp local = make_timestamp(year, month, day, hour, minute, seconds);
  return to_timestamptz(local, zone_of(frame, zone));
}

StoredInterval make_interval(Arena& arena, int32_t years, int32_t months, int32_t weeks, int32_t days, int32_t hours,
                             int32_t minutes, double seconds) {
  if (changes::checked_interval_arguments.apply() && std::isfinite(seconds)) {
    checked_interval(std::int64_t{years} * months_per_year, std::int64_t{weeks} * 7, 0);
    const double microseconds = std::rint(check_float(seconds * 1e6, false));
    if (microseconds < -0x1p63 || microseconds >= 0x1p63) raise_time_overflow("interval");
  }
  if (!(std::abs(seconds) < 1e20)) raise_time_overflow("interval");
  const __int128 time = static_cast<__int128>(hours) * microseconds_per_hour + minutes * microseconds_per_minute +
                        static_cast<__int128>(std::rint(seconds * 1e6));
  return checked_interval(std::int64_t{years} * months_per_year + months, std::int64_t{weeks} * 7 + days, time)
      .stored(arena);
}

TimestampTz from_unix_time(double seconds) {
  if (std::isnan(seconds)) throw SqlError(SqlState::datetime_field_overflow, "timestamp cannot be NaN");
  if (std::isinf(seconds)) return infinite<TimestampTz>(seconds < 0);
  const double microseconds = std::rint((seconds - epoch_in_unix_seconds) * 1e6);
  if (std::abs(microseconds) > 1e19 || !is_valid_timestamp(static_cast<__int128>(microseconds)))
    throw SqlError(SqlState::datetime_field_overflow, "timestamp out of range: \"{:g}\"", seconds);
  return {static_cast<std::int64_t>(microseconds)};
}

constexpr auto functions = builtins(
    function<make_date>("make_date").named("year,month,day"), function<make_time>("make_time").named("hour,min,sec"),
    function<make_timestamp>("make_timestamp").named("year,month,mday,hour,min,sec"),
    function<make_in_session_zone>("make_timestamptz").stable().named("year,month,mday,hour,min,sec"),
    function<make_in_zone>("make_timestamptz").stable().named("year,month,mday,hour,min,sec,timezone"),
    function<make_interval>("make_interval")
        .named("years,months,weeks,days,hours,mins,secs")
        .with_defaults("0;0;0;0;0;0;0.0;"),
    function<from_unix_time>("to_timestamp"));

}  // namespace

extern constinit const Module time_constructors_module{.functions = functions};

}  // namespace pgwisp
