#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

/// The vocabulary of dates, times and intervals. Look-ups take lower case.
namespace pgwisp {

/// Those up to `millennium` are in order of length.
enum class TimeUnit : std::uint8_t {
  microsecond,
  millisecond,
  second,
  minute,
  hour,
  day,
  week,
  month,
  quarter,
  year,
  decade,
  century,
  millennium,
  zone,
  zone_hour,
  zone_minute,
  day_of_week,
  iso_day_of_week,
  day_of_year,
  iso_year,
  julian_day,
  epoch,
};

/// A unit as it is spelled in an interval or for date_trunc.
std::optional<TimeUnit> find_time_unit(std::string_view word);

/// A word that can appear in a date or a time.
struct DateWord {
  enum class Kind : std::uint8_t {
    /// Its value is from 1 to 12.
    month,
    weekday,
    /// Its value is the hours that it adds.
    meridiem,
    /// Its value is 1 for BC.
    era,
    /// Its value is the `TimeUnit` of the number that follows.
    label,
    /// The "T" of ISO 8601.
    time_mark,
    daylight,
    noise,
    now,
    /// Its value is the days from today.
    relative_day,
    midnight_utc,
    epoch,
    /// Its value is the sign.
    infinity,
  };
  Kind kind;
  int value = 0;
};

std::optional<DateWord> find_date_word(std::string_view word);

}  // namespace pgwisp
