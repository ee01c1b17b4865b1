#pragma once

#include "base/pg_version.h"

/// How dates, times and intervals differ between versions.
namespace pgwisp::changes {

/// Only a Julian day may have a label, every label needs its number, and "infinity" and "epoch" stand alone.
inline constexpr Versions strict_moment_input = since(16);
/// "+infinity" is a date and a timestamp.
inline constexpr Versions signed_infinity = since(16);
/// The two extreme intervals are infinite, and infinite timestamps can be subtracted.
inline constexpr Versions infinite_intervals = since(17);
/// "ago" comes last, and every unit needs its number.
inline constexpr Versions strict_interval_input = since(17);
/// `make_interval` refuses an argument that overflows even if the sum does not.
inline constexpr Versions checked_interval_arguments = since(17);
/// `to_timestamp` reads TZ and OF.
inline constexpr Versions zones_in_templates = since(17);
/// An interval has a week to extract, and a negative one has a negative quarter.
inline constexpr Versions interval_weeks_and_quarters = since(18);
/// `date_trunc` checks its unit and its zone even for an infinite value.
inline constexpr Versions checked_infinite_truncation = since(18);
/// The abbreviations of the session's zone come before the default ones.
inline constexpr Versions session_zone_abbreviations = since(18);

}  // namespace pgwisp::changes
