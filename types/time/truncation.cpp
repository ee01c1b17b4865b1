// date_trunc and date_bin.
#include "base/sql_error.h"
#include "types/define.h"
#include "types/time/moments/moments.h"
#include "types/time/unit_argument.h"
#include "types/time/zones/zone_argument.h"

namespace pgwisp {
namespace {

using enum TimeUnit;

/// Of a unit up to the hour.
std::int64_t microseconds_in(TimeUnit unit) {
  constexpr std::int64_t lengths[] = {1, 1000, microseconds_per_second, microseconds_per_minute, microseconds_per_hour};
  return lengths[static_cast<std::size_t>(unit)];
}

/// Of a unit from the month to the millennium.
int months_in(const UnitArgument& unit) {
  constexpr int lengths[] = {1, 3, 12, 120, 1200, 12'000};
  if (unit.get() < month || unit.get() > millennium) unit.raise_unsupported();
  return lengths[static_cast<int>(unit.get()) - static_cast<int>(month)];
}

std::int64_t first_day_of(const UnitArgument& unit, std::int64_t day_number) {
  if (unit.get() == day) return day_number;
  if (unit.get() == week) return day_number - iso_weekday(day_number) + 1;
  const CivilDate date = CivilDate::of(day_number);
  // Centuries and millennia start with their year 1, but decades with their year 0.
  const int first_year = unit.get() >= century ? 1 : 0;
  std::int64_t months = (date.year - first_year) * months_per_year + date.month - 1;
  months -= floored_remainder(months, months_in(unit));
  const auto month_number = static_cast<int>(floored_remainder(months, months_per_year)) + 1;
  return CivilDate{divide_flooring(months, months_per_year) + first_year, month_number, 1}.day_number();
}

/// Within a day the offset stays as it was; the start of a day or more has its own.
template <class Moment, class Zone>
Moment truncated(Text word, Moment moment, const Zone& in_zone) {
  if (!is_finite_moment(moment.value)) {
    // Any finite value brings out the faults of the unit.
    if (changes::checked_infinite_truncation.apply()) truncated(word, Moment{0}, in_zone);
    return moment;
  }
  const UnitArgument unit(word, sql_name_of<Moment>, false);
  const std::int64_t local = to_local(moment.value, in_zone);
  if (unit.get() <= hour)
    return {checked_timestamp(moment.value - floored_remainder(local, microseconds_in(unit.get())))};
  return {checked_timestamp(to_utc(first_day_of(unit, day_of(local)), 0, in_zone))};
}

Timestamp truncate_timestamp(Text unit, Timestamp local) { return truncated(unit, local, TimeZone::utc()); }

TimestampTz truncate_in_session_zone(CallFrame& frame, Text unit, TimestampTz moment) {
  return truncated(unit, moment, session_zone(frame.context()));
}

TimestampTz truncate_in_zone(CallFrame& frame, Text unit, TimestampTz moment, Text name) {
  if (!is_finite_moment(moment.value) && !changes::checked_infinite_truncation.apply()) return moment;
  return truncated(unit, moment, zone_argument(frame, name));
}

StoredInterval truncate_interval(Arena& arena, Text word, Interval interval) {
  if (!interval.is_finite()) {
    if (changes::checked_infinite_truncation.apply()) truncate_interval(arena, word, {});
    return interval.stored(arena);
  }
  const UnitArgument unit(word, "interval", false);
  if (unit.get() <= hour) {
    interval.time -= interval.time % microseconds_in(unit.get());
  } else if (unit.get() == day) {
    interval.time = 0;
  } else {
    interval = {.months = interval.months - interval.months % months_in(unit)};
  }
  return interval.stored(arena);
}

template <class Moment>
Moment start_of_bin(Interval stride, Moment moment, Moment origin) {
  if (!is_finite_moment(moment.value)) return moment;
  if (!is_finite_moment(origin.value)) raise_time_overflow("origin");
  if (!stride.is_finite())
    throw SqlError(SqlState::datetime_field_overflow, "timestamps cannot be binned into infinite intervals");
  if (stride.months != 0) {
    throw SqlError(SqlState::feature_not_supported,
                   "timestamps cannot be binned into intervals containing months or years");
  }
  const std::int64_t width = checked_interval(0, 0, stride.span()).time;
  if (width <= 0) throw SqlError(SqlState::datetime_field_overflow, "stride must be greater than zero");
  const std::int64_t distance = checked_interval(0, 0, static_cast<__int128>(moment.value) - origin.value).time;
  return {checked_timestamp(static_cast<__int128>(moment.value) - floored_remainder(distance, width))};
}

constexpr auto functions =
    builtins(function<truncate_timestamp>("date_trunc"), function<truncate_in_session_zone>("date_trunc").stable(),
             function<truncate_in_zone>("date_trunc").stable().in(until(15)),
             function<truncate_in_zone>("date_trunc").in(since(16)), function<truncate_interval>("date_trunc"),
             function<start_of_bin<Timestamp>>("date_bin"), function<start_of_bin<TimestampTz>>("date_bin"));

}  // namespace

extern constinit const Module truncation_module{.functions = functions};

}  // namespace pgwisp
