#pragma once

#include <array>
#include <string_view>

#include "types/numbers/decimal/decimal_digits.h"
#include "types/time/timestamp.h"

/// The proleptic Gregorian calendar. A day number counts from 2000-01-01, and year 0 is 1 BC.
namespace pgwisp {

inline constexpr int months_per_year = 12;
inline constexpr std::int64_t julian_day_of_epoch = 2'451'545;

inline constexpr std::array<std::string_view, months_per_year> month_names{
    "January", "February", "March",     "April",   "May",      "June",
    "July",    "August",   "September", "October", "November", "December"};
inline constexpr std::array<std::string_view, 7> weekday_names{"Sunday",   "Monday", "Tuesday", "Wednesday",
                                                               "Thursday", "Friday", "Saturday"};

constexpr bool is_leap_year(std::int64_t year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }

constexpr int days_in_month(std::int64_t year, int month) {
  if (month == 2) return is_leap_year(year) ? 29 : 28;
  return 30 + ((month + month / 8) & 1);
}

/// The year's number as it is written before "BC" or "AD".
constexpr std::int64_t year_of_era(std::int64_t year) { return year > 0 ? year : 1 - year; }

struct CivilDate {
  std::int64_t year = 0;
  int month = 0;
  int day = 0;

  // Both conversions count years from 1 March, which puts the leap day last, in cycles of 400 years.
  static constexpr std::int64_t days_per_cycle = 146'097;
  static constexpr std::int64_t epoch_from_march_of_year_zero = 730'425;

  static constexpr CivilDate of(std::int64_t day_number) {
    const std::int64_t days = day_number + epoch_from_march_of_year_zero;
    const std::int64_t cycle = divide_flooring(days, days_per_cycle);
    const auto quarter_days = static_cast<std::uint32_t>(days - cycle * days_per_cycle) * 4 + 3;
    const std::uint32_t century = quarter_days / days_per_cycle;
    const std::uint32_t in_century = quarter_days % days_per_cycle | 3;
    const std::uint32_t in_year = in_century % 1461 / 4;
    const std::uint32_t months = (in_year * 5 + 2) / 153;
    const std::uint32_t wraps = months >= 10 ? 1 : 0;
    return {cycle * 400 + century * 100 + in_century / 1461 + wraps, static_cast<int>(months + 3 - wraps * 12),
            static_cast<int>(in_year - (months * 153 + 2) / 5 + 1)};
  }

  /// The month must be valid; a day past its end runs on into the next.
  constexpr std::int64_t day_number() const {
    const std::int64_t years = month > 2 ? year : year - 1;
    const std::int64_t leap_days = (years >> 2) - divide_flooring(years, 100) + divide_flooring(years, 400);
    const int months = month > 2 ? month - 3 : month + 9;
    return years * 365 + leap_days + (months * 153 + 2) / 5 + day - 1 - epoch_from_march_of_year_zero;
  }

  constexpr bool is_valid() const {
    return month >= 1 && month <= months_per_year && day >= 1 && day <= days_in_month(year, month);
  }
  constexpr int day_of_year() const { return static_cast<int>(day_number() - CivilDate{year, 1, 1}.day_number()) + 1; }
};

/// Sunday is 0.
constexpr int weekday(std::int64_t day_number) { return static_cast<int>(floored_remainder(day_number + 6, 7)); }
/// Monday is 1.
constexpr int iso_weekday(std::int64_t day_number) { return (weekday(day_number) + 6) % 7 + 1; }

/// An ISO 8601 week, which belongs to the year of its Thursday.
struct IsoWeek {
  std::int64_t year;
  int week;

  static constexpr IsoWeek of(std::int64_t day_number) {
    const CivilDate thursday = CivilDate::of(day_number - iso_weekday(day_number) + 4);
    return {thursday.year, (thursday.day_of_year() + 6) / 7};
  }
  constexpr std::int64_t monday() const {
    const std::int64_t in_first_week = CivilDate{year, 1, 4}.day_number();
    return in_first_week - iso_weekday(in_first_week) + 1 + (std::int64_t{week} - 1) * 7;
  }
};

/// A time of day, or the time part of an interval, whose fields all have its sign.
struct ClockTime {
  std::int64_t hour = 0;
  int minute = 0;
  int second = 0;
  int microsecond = 0;

  static constexpr ClockTime of(std::int64_t microseconds) {
    const std::int64_t seconds = microseconds / microseconds_per_second;
    return {seconds / 3600, static_cast<int>(seconds / 60 % 60), static_cast<int>(seconds % 60),
            static_cast<int>(microseconds % microseconds_per_second)};
  }
  constexpr std::int64_t microseconds() const {
    return ((hour * 60 + minute) * 60 + second) * microseconds_per_second + microsecond;
  }
  /// Allows a leap second, and 24:00:00.
  constexpr bool is_valid() const {
    return hour >= 0 && hour <= 24 && minute >= 0 && minute < 60 && second >= 0 && second <= 60 && microsecond >= 0 &&
           microsecond <= microseconds_per_second && microseconds() <= microseconds_per_day;
  }
};

constexpr std::int64_t day_of(std::int64_t timestamp) { return divide_flooring(timestamp, microseconds_per_day); }
constexpr std::int64_t time_of(std::int64_t timestamp) { return floored_remainder(timestamp, microseconds_per_day); }
constexpr std::int64_t second_of(std::int64_t timestamp) { return divide_flooring(timestamp, microseconds_per_second); }

}  // namespace pgwisp
