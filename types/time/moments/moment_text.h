#pragma once

#include <string_view>

#include "types/call_context.h"
#include "types/time/timestamp.h"

/// The text forms of dates, times and timestamps.
namespace pgwisp {

/// The input functions, without a modifier.
Date parse_date(std::string_view text, const CallContext& context);
Time parse_time(std::string_view text, const CallContext& context);
TimeTz parse_timetz(std::string_view text, const CallContext& context);
Timestamp parse_timestamp(std::string_view text, const CallContext& context);
TimestampTz parse_timestamptz(std::string_view text, const CallContext& context);

/// The bytes that the writers below need at the cursor.
inline constexpr std::size_t moment_text_room = 80;

char* write_moment(char* out, Date value, const FormatSettings& formats);
char* write_moment(char* out, Time value, const FormatSettings& formats);
char* write_moment(char* out, TimeTz value, const FormatSettings& formats);
char* write_moment(char* out, Timestamp value, const FormatSettings& formats);
char* write_moment(char* out, TimestampTz value, const FormatSettings& formats);

/// The XML Schema form that JSON uses: a "T" before the time, and always minutes in the offset.
char* write_xsd(char* out, Timestamp value);
/// `offset` is the seconds east of UTC in which to show the moment.
char* write_xsd(char* out, TimestampTz value, std::int32_t offset);
char* write_xsd(char* out, TimeTz value);

/// A point and up to six digits, without trailing zeros; nothing for 0.
char* write_fraction(char* out, int microseconds);

}  // namespace pgwisp
