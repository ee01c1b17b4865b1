#pragma once

#include <string_view>

#include "types/call_context.h"
#include "types/time/intervals/interval.h"

namespace pgwisp {

/// The fields that an interval type is restricted to, as bits of its modifier.
namespace interval_fields {
inline constexpr int month = 1 << 1;
inline constexpr int year = 1 << 2;
inline constexpr int day = 1 << 3;
inline constexpr int hour = 1 << 10;
inline constexpr int minute = 1 << 11;
inline constexpr int second = 1 << 12;
inline constexpr int all = 0x7fff;
}  // namespace interval_fields

/// `fields` gives a bare number its unit; the result is not yet cut to them.
Interval parse_interval(std::string_view text, IntervalStyle style, int fields = interval_fields::all);

inline constexpr std::size_t interval_text_room = 160;
char* write_interval(char* out, const Interval& value, IntervalStyle style);

}  // namespace pgwisp
