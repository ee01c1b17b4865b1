#include "sql/exec/scans/key_places.h"

#include <algorithm>
#include <limits>

#include "types/numbers/decimal/numeric.h"
#include "types/text/padded_char.h"
#include "types/text/prefixes.h"
#include "types/time/moments/moments.h"

namespace pgwisp::exec {
namespace {

using WideLimits = std::numeric_limits<std::int64_t>;
using DateLimits = std::numeric_limits<std::int32_t>;

KeyPlace place_among_integers(Numeric value, Arena& arena) {
  const std::optional<std::int64_t> nearest = numeric::to_int64(value);
  if (nearest) return {Datum::of_integer(*nearest), numeric::compare(value, numeric::of_integer(arena, *nearest))};
  // NaN is above all numbers.
  if (value.sign() < 0) return {Datum::of_integer(WideLimits::min()), -1};
  return {Datum::of_integer(WideLimits::max()), 1};
}

/// A wall clock that may count as this instant. Near a change of the clocks there are two, which are out of order.
Int128 wall_clock_at(std::int64_t instant, bool latest, const TimeZone& zone) {
  const auto offset_after = [&](int days) { return zone.at_utc(second_of(instant) + days * seconds_per_day).offset; };
  const auto [least, greatest] = std::minmax({offset_after(-2), offset_after(0), offset_after(2)});
  return Int128{instant} + (latest ? greatest : least) * microseconds_per_second;
}

KeyPlace place_among_moments(std::int64_t value, Oid value_type, Oid key_type, bool is_upper, const TimeZone& zone) {
  const bool is_date = value_type == oid::date;
  if (is_date ? !is_finite_moment(static_cast<std::int32_t>(value)) : !is_finite_moment(value)) {
    if (key_type == oid::date) return {Datum::of_integer(value < 0 ? DateLimits::min() : DateLimits::max())};
    return {Datum::of_integer(value < 0 ? WideLimits::min() : WideLimits::max())};
  }
  Int128 moment = is_date ? Int128{value} * microseconds_per_day : value;
  if (key_type == oid::timestamptz) {
    moment = is_date ? to_utc(value, 0, zone) : to_utc(day_of(value), time_of(value), zone);
  } else if (value_type == oid::timestamptz) {
    moment = wall_clock_at(value, is_upper, zone);
  }
  // Dates reach further than timestamps, but not to their infinity.
  if (moment >= WideLimits::max()) return {Datum::of_integer(WideLimits::max()), -1};
  const auto timestamp = static_cast<std::int64_t>(moment);
  if (key_type != oid::date) return {Datum::of_integer(timestamp)};
  return {Datum::of_integer(day_of(timestamp)), time_of(timestamp) != 0 ? 1 : 0};
}

}  // namespace

KeyPlace KeyConverter::place_of(Datum value, bool is_upper, const CallContext& context, Arena& arena) const {
  using enum IndexSearch::Conversion;
  if (conversion == none) return {value};
  if (conversion == across_types) {
    if (value_type == oid::numeric) return place_among_integers(Numeric::from(value), arena);
    return place_among_moments(value.integer(), value_type, key_type, is_upper, session_zone(context));
  }
  std::string start = conversion == prefix        ? std::string(value.bytes())
                      : conversion == like_prefix ? pgwisp::like_prefix(value.bytes())
                                                  : pgwisp::regex_prefix(value.bytes());
  if (key_type == oid::bpchar) start.resize(PaddedChar::of(start).trimmed.size());
  if (!is_upper) return {Datum::of_bytes(arena.copy(start))};
  return {Datum::of_bytes(arena.copy(after_prefix(std::move(start)))), -1};
}

}  // namespace pgwisp::exec
