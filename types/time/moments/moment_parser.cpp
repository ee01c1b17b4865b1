#include "base/sql_error.h"
#include "types/time/moments/moment_fields.h"
#include "types/time/moments/moment_text.h"
#include "types/time/moments/moments.h"
#include "types/time/time_tokens.h"

namespace pgwisp {
namespace {

using Special = MomentFields::Special;

/// Takes `prefix`, unless that is zero, and exactly `count` digits.
template <class T>
bool take_digits(TextCursor& text, char prefix, std::size_t count, T& value) {
  if (prefix != '\0' && !text.take(prefix)) return false;
  const std::string_view digits = text.take_while(ascii::is_digit);
  if (digits.size() != count) return false;
  for (const char digit : digits) value = value * 10 + (digit - '0');
  return true;
}

bool take_iso_clock(TextCursor& text, ClockTime& clock) {
  if (!take_digits(text, text.peek() == 'T' ? 'T' : ' ', 2, clock.hour) || !take_digits(text, ':', 2, clock.minute) ||
      !take_digits(text, ':', 2, clock.second))
    return false;
  if (text.take('.')) {
    const std::size_t count = TextCursor(text).take_while(ascii::is_digit).size();
    if (count > max_time_precision || !take_digits(text, '\0', count, clock.microsecond)) return false;
    clock.microsecond *= powers_of_ten[max_time_precision - count];
  }
  return clock.is_valid();
}

bool take_iso_offset(TextCursor& text, std::optional<NamedZone>& zone) {
  const int sign = text.peek() == '-' ? -1 : 1;
  int hours = 0;
  int minutes = 0;
  if (!text.take('Z') &&
      !(take_digits(text, sign < 0 ? '-' : '+', 2, hours) && (text.at_end() || take_digits(text, ':', 2, minutes))))
    return false;
  zone.emplace(sign * (hours * 60 + minutes) * 60);
  return hours <= 15 && minutes < 60 && text.at_end();
}

/// The spelling that drivers and dumps use: yyyy-mm-dd[ hh:mm:ss[.f][offset]].
bool read_iso(TextCursor text, MomentFields& fields) {
  CivilDate& date = fields.date;
  if (!take_digits(text, '\0', 4, date.year) || !take_digits(text, '-', 2, date.month) ||
      !take_digits(text, '-', 2, date.day) || date.year == 0 || !date.is_valid())
    return false;
  return text.at_end() || (take_iso_clock(text, fields.clock) && (text.at_end() || take_iso_offset(text, fields.zone)));
}

template <auto Read>
MomentFields read_or_raise(std::string_view text, const CallContext& context, std::string_view type) {
  try {
    return Read(text, context);
  } catch (TimeFault fault) {
    raise_time_fault(fault, type, text);
  }
}

MomentFields read_moment(std::string_view text, const CallContext& context, std::string_view type) {
  if (MomentFields fields; read_iso(TextCursor(text), fields)) return fields;
  return read_or_raise<read_date_and_time>(text, context, type);
}

[[noreturn]] void raise_out_of_range(std::string_view type, std::string_view text) {
  throw SqlError(SqlState::datetime_field_overflow, "{} out of range: \"{}\"", type, text);
}

std::int32_t offset_of(const MomentFields& fields, const CallContext& context) {
  const std::int64_t seconds = fields.date.day_number() * seconds_per_day + second_of(fields.clock.microseconds());
  return fields.zone ? fields.zone->offset_of_local(seconds) : session_zone(context).offset_of_local(seconds);
}

template <class Moment>
Moment parse_either_timestamp(std::string_view text, const CallContext& context) {
  constexpr bool has_zone = std::is_same_v<Moment, TimestampTz>;
  const MomentFields fields = read_moment(text, context, has_zone ? sql_name_of<Moment> : "timestamp");
  if (fields.special == Special::epoch) return {unix_epoch};
  if (fields.special != Special::none) return infinite<Moment>(fields.special == Special::negative_infinity);
  __int128 value = static_cast<__int128>(fields.date.day_number()) * microseconds_per_day + fields.clock.microseconds();
  if (has_zone) value -= offset_of(fields, context) * microseconds_per_second;
  if (!is_valid_timestamp(value)) raise_out_of_range("timestamp", text);
  return {static_cast<std::int64_t>(value)};
}

}  // namespace

Date parse_date(std::string_view text, const CallContext& context) {
  const MomentFields fields = read_moment(text, context, "date");
  if (fields.special == Special::epoch) return {day_of(unix_epoch)};
  if (fields.special != Special::none) return infinite<Date>(fields.special == Special::negative_infinity);
  const std::int64_t day = fields.date.day_number();
  if (!is_valid_date(day)) raise_out_of_range("date", text);
  return {static_cast<std::int32_t>(day)};
}

Time parse_time(std::string_view text, const CallContext& context) {
  return {read_or_raise<read_time_of_day>(text, context, "time").clock.microseconds()};
}

TimeTz parse_timetz(std::string_view text, const CallContext& context) {
  const MomentFields fields = read_or_raise<read_time_of_day>(text, context, sql_name_of<TimeTz>);
  return {fields.clock.microseconds(), offset_of(fields, context)};
}

Timestamp parse_timestamp(std::string_view text, const CallContext& context) {
  return parse_either_timestamp<Timestamp>(text, context);
}

TimestampTz parse_timestamptz(std::string_view text, const CallContext& context) {
  return parse_either_timestamp<TimestampTz>(text, context);
}

}  // namespace pgwisp
