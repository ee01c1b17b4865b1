#include "types/time/moments/moments.h"

#include "base/sql_error.h"

namespace pgwisp {
namespace {

std::int64_t add_months(std::int64_t day, std::int32_t months) {
  const CivilDate date = CivilDate::of(day);
  const std::int64_t count = date.year * months_per_year + date.month - 1 + months;
  const std::int64_t year = divide_flooring(count, months_per_year);
  const int month = static_cast<int>(count - year * months_per_year) + 1;
  return CivilDate{year, month, std::min(date.day, days_in_month(year, month))}.day_number();
}

std::int64_t add_days(std::int64_t day, std::int32_t days) { return day + days; }

/// Moves the date and keeps the time on the clock.
template <auto Move>
std::int64_t move_date(std::int64_t timestamp, std::int32_t count, const TimeZone* zone) {
  if (count == 0) return timestamp;
  const std::int64_t local = zone != nullptr ? to_local(timestamp, *zone) : timestamp;
  const std::int64_t day = Move(day_of(local), count);
  return checked_timestamp(zone != nullptr ? to_utc(day, time_of(local), *zone)
                                           : static_cast<__int128>(day) * microseconds_per_day + time_of(local));
}

std::int64_t checked_start_of(Date date, __int128 start) {
  if (!is_finite_moment(date.value)) return infinite<Timestamp>(date.value < 0).value;
  if (!is_valid_timestamp(start)) throw SqlError(SqlState::datetime_field_overflow, "date out of range for timestamp");
  return static_cast<std::int64_t>(start);
}

}  // namespace

void raise_time_overflow(std::string_view type) {
  throw SqlError(SqlState::datetime_field_overflow, "{} out of range", type);
}

Interval checked_interval(std::int64_t months, std::int64_t days, __int128 time) {
  const Interval result{static_cast<std::int64_t>(time), static_cast<std::int32_t>(days),
                        static_cast<std::int32_t>(months)};
  if (result.time != time || result.days != days || result.months != months || !result.is_finite())
    raise_time_overflow("interval");
  return result;
}

Timestamp to_timestamp(Date date) {
  return {checked_start_of(date, static_cast<__int128>(date.value) * microseconds_per_day)};
}

TimestampTz to_timestamptz(Date date, const TimeZone& zone) {
  return {checked_start_of(date, to_utc(date.value, 0, zone))};
}

std::int64_t add_interval(std::int64_t timestamp, const Interval& interval, const TimeZone* zone) {
  if (!interval.is_finite()) {
    if (!is_finite_moment(timestamp) && timestamp != interval.time) raise_time_overflow("timestamp");
    return infinite<Timestamp>(interval.time < 0).value;
  }
  if (!is_finite_moment(timestamp)) return timestamp;
  timestamp = move_date<add_months>(timestamp, interval.months, zone);
  timestamp = move_date<add_days>(timestamp, interval.days, zone);
  return checked_timestamp(static_cast<__int128>(timestamp) + interval.time);
}

Interval negated(const Interval& interval) {
  if (!interval.is_finite()) return Interval::infinity(interval.time > 0);
  return checked_interval(-std::int64_t{interval.months}, -std::int64_t{interval.days},
                          -static_cast<__int128>(interval.time));
}

Interval justify_hours(const Interval& interval) {
  if (!interval.is_finite()) return interval;
  const __int128 length = static_cast<__int128>(interval.days) * microseconds_per_day + interval.time;
  return checked_interval(interval.months, static_cast<std::int64_t>(length / microseconds_per_day),
                          length % microseconds_per_day);
}

std::int64_t round_to_precision(std::int64_t microseconds, std::int32_t precision) {
  if (precision < 0 || precision >= max_time_precision) return microseconds;
  const std::int64_t unit = powers_of_ten[max_time_precision - precision];
  std::int64_t rounded = 0;
  if (__builtin_mul_overflow(divide_rounding(microseconds, unit), unit, &rounded)) raise_time_overflow("interval");
  return rounded;
}

std::int32_t checked_precision(std::int32_t precision, std::string_view type, std::string_view suffix,
                               CallContext& context) {
  if (precision < 0) {
    throw SqlError(SqlState::invalid_parameter_value, "{}({}){} precision must not be negative", type, precision,
                   suffix);
  }
  if (precision <= max_time_precision) return precision;
  context.notice({.severity = Severity::warning,
                  .state = SqlState::invalid_parameter_value,
                  .message = fmt::format("{}({}){} precision reduced to maximum allowed, {}", type, precision, suffix,
                                         max_time_precision)});
  return max_time_precision;
}

}  // namespace pgwisp
