#pragma once

#include "types/call_context.h"
#include "types/time/calendar.h"
#include "types/time/intervals/interval.h"
#include "types/time/zones/time_zone.h"

/// The ranges of dates and timestamps, and the steps that most of their functions are made of.
/// A "local" number is a timestamp's, on the clocks of some zone.
namespace pgwisp {

/// From 4714-11-24 BC up to, but not at, 5874898-01-01 for dates and 294277-01-01 for timestamps.
inline constexpr std::int64_t first_day = -julian_day_of_epoch;
inline constexpr std::int64_t end_of_dates = CivilDate{5'874'898, 1, 1}.day_number();
inline constexpr std::int64_t first_timestamp = first_day * microseconds_per_day;
inline constexpr std::int64_t end_of_timestamps = CivilDate{294'277, 1, 1}.day_number() * microseconds_per_day;
inline constexpr std::int64_t unix_epoch = -epoch_in_unix_seconds * microseconds_per_second;
inline constexpr int max_time_precision = 6;

template <class Moment>
inline constexpr std::string_view sql_name_of = Moment::type_oid == oid::date        ? "date"
                                                : Moment::type_oid == oid::time      ? "time without time zone"
                                                : Moment::type_oid == oid::timetz    ? "time with time zone"
                                                : Moment::type_oid == oid::timestamp ? "timestamp without time zone"
                                                : Moment::type_oid == oid::interval  ? "interval"
                                                                                     : "timestamp with time zone";

template <class Moment>
constexpr Moment infinite(bool negative) {
  using Limits = std::numeric_limits<decltype(Moment::value)>;
  return {negative ? Limits::min() : Limits::max()};
}

constexpr bool is_valid_date(std::int64_t day) { return day >= first_day && day < end_of_dates; }
constexpr bool is_valid_timestamp(__int128 value) { return value >= first_timestamp && value < end_of_timestamps; }

/// 22008, as in "timestamp out of range".
[[noreturn, gnu::cold]] void raise_time_overflow(std::string_view type);

inline std::int64_t checked_timestamp(__int128 value) {
  if (!is_valid_timestamp(value)) raise_time_overflow("timestamp");
  return static_cast<std::int64_t>(value);
}

/// Raises 22008 unless each field fits, and the whole is finite.
Interval checked_interval(std::int64_t months, std::int64_t days, __int128 time);

inline const TimeZone& session_zone(const CallContext& context) {
  const TimeZone* zone = context.formats().time_zone;
  return zone != nullptr ? *zone : TimeZone::utc();
}

/// Of a finite timestamp, in a `TimeZone` or a `NamedZone`. It may be a little outside the range.
template <class Zone>
std::int64_t to_local(std::int64_t utc, const Zone& zone) {
  return utc + zone.at_utc(second_of(utc)).offset * microseconds_per_second;
}

/// Of any day and time in a `TimeZone` or a `NamedZone`; the caller checks the range.
template <class Zone>
__int128 to_utc(std::int64_t day, std::int64_t time, const Zone& zone) {
  const std::int32_t offset = zone.offset_of_local(day * seconds_per_day + second_of(time));
  return static_cast<__int128>(day) * microseconds_per_day + time - offset * microseconds_per_second;
}

/// The session's wall clock at the start of the transaction.
inline std::int64_t local_now(const CallContext& context) {
  return to_local(context.transaction_start(), session_zone(context));
}

/// The casts between the types. They keep the infinities, and raise 22008 out of range.
Timestamp to_timestamp(Date date);
TimestampTz to_timestamptz(Date date, const TimeZone& zone);

template <class Zone>
Timestamp to_timestamp(TimestampTz moment, const Zone& zone) {
  return {is_finite_moment(moment.value) ? checked_timestamp(to_local(moment.value, zone)) : moment.value};
}

template <class Zone>
TimestampTz to_timestamptz(Timestamp local, const Zone& zone) {
  if (!is_finite_moment(local.value)) return {local.value};
  return {checked_timestamp(to_utc(day_of(local.value), time_of(local.value), zone))};
}

/// Adds the months and then the days on the zone's calendar, and then the time. No zone means a plain timestamp.
std::int64_t add_interval(std::int64_t timestamp, const Interval& interval, const TimeZone* zone);
Interval negated(const Interval& interval);
/// Moves whole 24 hours into the days, and gives days and time one sign.
Interval justify_hours(const Interval& interval);
/// Fractions of months and days spill into the smaller fields.
Interval scaled(const Interval& interval, double factor);

/// Rounds microseconds to a type modifier's number of decimals; a negative one changes nothing.
std::int64_t round_to_precision(std::int64_t microseconds, std::int32_t precision);
/// Checks the precision of `type`(precision) `suffix`, and lowers one that is too high with a warning.
std::int32_t checked_precision(std::int32_t precision, std::string_view type, std::string_view suffix,
                               CallContext& context);

}  // namespace pgwisp
