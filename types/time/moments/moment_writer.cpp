#include <algorithm>

#include "types/numbers/integers/integer_text.h"
#include "types/time/moments/moment_text.h"
#include "types/time/moments/moments.h"

namespace pgwisp {
namespace {

constexpr std::size_t max_abbreviation_length = 10;

char* write(char* out, std::string_view text) { return std::ranges::copy(text, out).out; }

char* write(char* out, char character) {
  *out = character;
  return out + 1;
}

char* write_two(char* out, int value) {
  out[0] = static_cast<char>('0' + value / 10);
  out[1] = static_cast<char>('0' + value % 10);
  return out + 2;
}

char* write_year(char* out, std::int64_t year) {
  const auto number = static_cast<std::uint32_t>(year_of_era(year));
  return number < 10'000 ? write_padded(out, number, 4) : write_uint32(out, number);
}

char* write_era(char* out, const CivilDate& date) { return date.year > 0 ? out : write(out, " BC"); }
char* write_infinity(char* out, bool negative) { return write(out, negative ? "-infinity" : "infinity"); }

char* write_iso_date(char* out, const CivilDate& date) {
  out = write_two(write(write_year(out, date.year), '-'), date.month);
  return write_two(write(out, '-'), date.day);
}

char* write_date(char* out, const CivilDate& date, const FormatSettings& formats) {
  const DateStyle style = formats.date_style;
  if (style == DateStyle::iso) return write_iso_date(out, date);
  const char separator = style == DateStyle::sql ? '/' : style == DateStyle::german ? '.' : '-';
  const bool day_first = style == DateStyle::german || formats.date_order == DateOrder::dmy;
  out = write(write_two(out, day_first ? date.day : date.month), separator);
  out = write(write_two(out, day_first ? date.month : date.day), separator);
  return write_year(out, date.year);
}

char* write_clock(char* out, std::int64_t time) {
  const auto seconds = static_cast<std::uint32_t>(time / microseconds_per_second);
  // Eight digits, "hh0mm0ss", whose two zeros then become colons.
  write_padded(out, seconds / 3600 * 1'000'000 + seconds / 60 % 60 * 1000 + seconds % 60, 8);
  out[2] = out[5] = ':';
  return write_fraction(out + 8, static_cast<int>(time % microseconds_per_second));
}

char* write_offset(char* out, std::int32_t offset, bool always_minutes = false) {
  const int seconds = std::abs(offset);
  out = write(out, offset < 0 ? '-' : '+');
  out = seconds < 100 * 3600 ? write_two(out, seconds / 3600) : write_int32(out, seconds / 3600);
  if (always_minutes || seconds % 3600 != 0) out = write_two(write(out, ':'), seconds / 60 % 60);
  return seconds % 60 != 0 ? write_two(write(out, ':'), seconds % 60) : out;
}

/// As in "Wed Dec 17 07:37:16 1997".
char* write_in_words(char* out, std::int64_t local, const CivilDate& date, DateOrder order) {
  const std::string_view month = month_names[date.month - 1].substr(0, 3);
  out = write(write(out, weekday_names[weekday(day_of(local))].substr(0, 3)), ' ');
  out = order == DateOrder::dmy ? write(write(write_two(out, date.day), ' '), month)
                                : write_two(write(write(out, month), ' '), date.day);
  return write_year(write(write_clock(write(out, ' '), time_of(local)), ' '), date.year);
}

char* write_local(char* out, std::int64_t local, const ZoneState* zone, const FormatSettings& formats) {
  const CivilDate date = CivilDate::of(day_of(local));
  out = formats.date_style == DateStyle::postgres
            ? write_in_words(out, local, date, formats.date_order)
            : write_clock(write(write_date(out, date, formats), ' '), time_of(local));
  if (zone != nullptr) {
    out = formats.date_style == DateStyle::iso
              ? write_offset(out, zone->offset)
              : write(write(out, ' '), zone->abbreviation.substr(0, max_abbreviation_length));
  }
  return write_era(out, date);
}

char* write_xsd_moment(char* out, std::int64_t value, std::optional<std::int32_t> offset) {
  if (!is_finite_moment(value)) return write_infinity(out, value < 0);
  const std::int64_t local = value + offset.value_or(0) * microseconds_per_second;
  const CivilDate date = CivilDate::of(day_of(local));
  out = write_clock(write(write_iso_date(out, date), 'T'), time_of(local));
  return write_era(offset ? write_offset(out, *offset, true) : out, date);
}

}  // namespace

char* write_fraction(char* out, int microseconds) {
  if (microseconds == 0) return out;
  out = write_padded(write(out, '.'), microseconds, max_time_precision);
  while (out[-1] == '0') --out;
  return out;
}

char* write_moment(char* out, Date value, const FormatSettings& formats) {
  if (!is_finite_moment(value.value)) return write_infinity(out, value.value < 0);
  const CivilDate date = CivilDate::of(value.value);
  return write_era(write_date(out, date, formats), date);
}

char* write_moment(char* out, Time value, const FormatSettings&) { return write_clock(out, value.value); }

char* write_moment(char* out, TimeTz value, const FormatSettings&) {
  return write_offset(write_clock(out, value.time), value.offset);
}

char* write_moment(char* out, Timestamp value, const FormatSettings& formats) {
  if (!is_finite_moment(value.value)) return write_infinity(out, value.value < 0);
  return write_local(out, value.value, nullptr, formats);
}

char* write_moment(char* out, TimestampTz value, const FormatSettings& formats) {
  if (!is_finite_moment(value.value)) return write_infinity(out, value.value < 0);
  const TimeZone& zone = formats.time_zone != nullptr ? *formats.time_zone : TimeZone::utc();
  const ZoneState state = zone.at_utc(second_of(value.value));
  return write_local(out, value.value + state.offset * microseconds_per_second, &state, formats);
}

char* write_xsd(char* out, Timestamp value) { return write_xsd_moment(out, value.value, std::nullopt); }
char* write_xsd(char* out, TimestampTz value, std::int32_t offset) {
  return write_xsd_moment(out, value.value, offset);
}
char* write_xsd(char* out, TimeTz value) { return write_offset(write_clock(out, value.time), value.offset, true); }

}  // namespace pgwisp
