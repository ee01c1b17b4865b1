#pragma once

#include <cstdint>
#include <limits>

#include "types/sql_value.h"

/// The values of the date and time types. Their epoch is 2000-01-01, and their unit the microsecond.
namespace pgwisp {

/// Days; the type's extremes stand for the infinities.
using Date = IntegerOf<oid::date, std::int32_t>;
/// Since midnight, up to 24:00:00.
using Time = IntegerOf<oid::time, std::int64_t>;
/// The type's extremes stand for the infinities.
using Timestamp = IntegerOf<oid::timestamp, std::int64_t>;
/// As `Timestamp`, in UTC.
using TimestampTz = IntegerOf<oid::timestamptz, std::int64_t>;

struct TimeTz {
  static constexpr Oid type_oid = oid::timetz;
  std::int64_t time;
  /// Seconds east of UTC.
  std::int32_t offset;

  static TimeTz from(Datum value) { return {value.integer(), static_cast<std::int32_t>(value.second_word())}; }
  Datum to_datum() const { return Datum::of_words(time, static_cast<std::uint32_t>(offset)); }
};

inline constexpr std::int64_t microseconds_per_second = 1'000'000;
inline constexpr std::int64_t microseconds_per_minute = 60 * microseconds_per_second;
inline constexpr std::int64_t microseconds_per_hour = 60 * microseconds_per_minute;
inline constexpr std::int64_t microseconds_per_day = 24 * microseconds_per_hour;
inline constexpr std::int64_t seconds_per_day = 86'400;
/// The epoch in Unix time.
inline constexpr std::int64_t epoch_in_unix_seconds = 946'684'800;

/// Of a date's or a timestamp's number.
template <class Integer>
constexpr bool is_finite_moment(Integer value) {
  return value != std::numeric_limits<Integer>::min() && value != std::numeric_limits<Integer>::max();
}

/// The wall clock, as a `TimestampTz`'s number.
std::int64_t current_timestamp();

}  // namespace pgwisp
