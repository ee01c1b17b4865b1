#pragma once

#include <optional>

#include "types/time/templates/time_template.h"
#include "types/time/zones/zone_abbreviations.h"

namespace pgwisp {

/// The numbers that a template picks out of a text. As in PostgreSQL, 0 is the same as not given.
struct TemplateFields {
  int year = 0;
  /// The digits in the year's pattern.
  int year_width = 0;
  int century = 0;
  int is_before_christ = 0;
  int month = 0;
  int day = 0;
  int day_of_year = 0;
  /// Sunday is 1.
  int day_of_week = 0;
  int week = 0;
  int week_of_month = 0;
  int julian_day = 0;
  /// Whether the year, the week and the days follow ISO 8601; unset while no pattern has said.
  std::optional<bool> is_week_date;

  int hour = 0;
  int minute = 0;
  int second = 0;
  int second_of_day = 0;
  int millisecond = 0;
  int microsecond = 0;
  int is_afternoon = 0;
  bool has_12_hour_clock = false;
  /// The decimals that FF1 to FF6 ask for.
  int precision = -1;

  /// 0 if there is no offset.
  int zone_sign = 0;
  int zone_hour = 0;
  int zone_minute = 0;
  /// What an abbreviation stands for. An offset goes before it.
  std::optional<NamedZone> named_zone;
};

/// Raises 22007 if the text does not fit the template. Under lenient rules either may end before the other.
TemplateFields read_by_template(std::string_view text, const TimeTemplate& format, const TimeZone* session_zone);

struct TemplateMoment {
  std::int64_t day;
  std::int64_t time;
  /// Seconds east of UTC.
  std::optional<std::int32_t> offset;
  /// As in `TemplateFields`; the time is not yet rounded to it.
  int precision;
};

/// What those fields amount to. The day may be out of the range of dates.
TemplateMoment moment_by_template(std::string_view text, const TimeTemplate& format,
                                  const TimeZone* session_zone = nullptr);

}  // namespace pgwisp
