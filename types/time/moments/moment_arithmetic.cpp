// Sums and differences of moments, and what is built on them: age, overlaps, series and window frames.
#include "base/sql_error.h"
#include "types/define_comparisons.h"
#include "types/numbers/number_errors.h"
#include "types/time/moments/moments.h"
#include "types/time/zones/zone_argument.h"

namespace pgwisp {
namespace {

template <class Moment>
const TimeZone* zone_for(CallFrame& frame) {
  return std::is_same_v<Moment, TimestampTz> ? &session_zone(frame.context()) : nullptr;
}

template <class Moment>
constexpr Builtin as_steady_as(Builtin builtin) {
  return std::is_same_v<Moment, TimestampTz> ? builtin.stable() : builtin;
}

template <class Moment>
bool is_finite(Moment moment) {
  return is_finite_moment(moment.value);
}

template <int Sign>
Date add_days(Date date, std::int32_t days) {
  if (!is_finite(date)) return date;
  const std::int64_t day = date.value + Sign * std::int64_t{days};
  if (!is_valid_date(day)) raise_time_overflow("date");
  return {static_cast<std::int32_t>(day)};
}

Date add_to_date(std::int32_t days, Date date) { return add_days<1>(date, days); }

std::int32_t days_between(Date left, Date right) {
  if (!is_finite(left) || !is_finite(right))
    throw SqlError(SqlState::datetime_field_overflow, "cannot subtract infinite dates");
  return left.value - right.value;
}

/// A date becomes a timestamp, and a time wraps around midnight.
template <class Moment, int Sign>
auto shifted(CallFrame& frame, Moment moment, Interval interval) {
  if constexpr (std::is_same_v<Moment, Date>) {
    return shifted<Timestamp, Sign>(frame, to_timestamp(moment), interval);
  } else if constexpr (std::is_same_v<Moment, Time>) {
    if (!interval.is_finite()) {
      throw SqlError(SqlState::datetime_field_overflow, "cannot {} time",
                     Sign < 0 ? "subtract infinite interval from" : "add infinite interval to");
    }
    return Time{time_of(moment.value + Sign * time_of(interval.time))};
  } else if constexpr (std::is_same_v<Moment, TimeTz>) {
    return TimeTz{shifted<Time, Sign>(frame, {moment.time}, interval).value, moment.offset};
  } else {
    return Moment{add_interval(moment.value, Sign < 0 ? negated(interval) : interval, zone_for<Moment>(frame))};
  }
}

template <class Moment>
auto shifting(CallFrame& frame, Interval interval, Moment moment) {
  return shifted<Moment, 1>(frame, moment, interval);
}

template <int Sign>
TimestampTz shifted_in_zone(CallFrame& frame, TimestampTz moment, Interval interval, Text name) {
  const TimeZone& zone = calendar_argument(frame, name);
  return {add_interval(moment.value, Sign < 0 ? negated(interval) : interval, &zone)};
}

/// Of two timestamps, at least one of which is infinite.
StoredInterval infinite_difference(Arena& arena, std::int64_t left, std::int64_t right) {
  if (left == right) raise_time_overflow("interval");
  return Interval::infinity(left < right).stored(arena);
}

StoredInterval time_between(Arena& arena, Time left, Time right) {
  return Interval{left.value - right.value}.stored(arena);
}

template <class Moment>
StoredInterval difference(Arena& arena, Moment left, Moment right) {
  if (!is_finite(left) || !is_finite(right)) {
    if (changes::infinite_intervals.apply()) return infinite_difference(arena, left.value, right.value);
    throw SqlError(SqlState::datetime_field_overflow, "cannot subtract infinite timestamps");
  }
  return justify_hours(checked_interval(0, 0, static_cast<__int128>(left.value) - right.value)).stored(arena);
}

/// Subtracts field by field; a borrowed month is as long as the earlier moment's.
Interval calendar_difference(std::int64_t later, std::int64_t earlier) {
  const CivilDate to = CivilDate::of(day_of(later));
  const CivilDate from = CivilDate::of(day_of(earlier));
  const std::int64_t time = time_of(later) - time_of(earlier);
  std::int64_t days = to.day - from.day + day_of(time);
  std::int64_t months = (to.year - from.year) * months_per_year + to.month - from.month;
  for (; days < 0; --months) days += days_in_month(from.year, from.month);
  return checked_interval(months, days, time_of(time));
}

template <class Moment>
StoredInterval age(CallFrame& frame, Moment left, Moment right) {
  if (!is_finite(left) || !is_finite(right)) {
    if (changes::infinite_intervals.apply()) return infinite_difference(frame.arena(), left.value, right.value);
    raise_time_overflow("timestamp");
  }
  const TimeZone* zone = zone_for<Moment>(frame);
  const auto local = [zone](Moment moment) { return zone != nullptr ? to_local(moment.value, *zone) : moment.value; };
  const Interval result = left < right ? negated(calendar_difference(local(right), local(left)))
                                       : calendar_difference(local(left), local(right));
  return result.stored(frame.arena());
}

template <class Moment>
StoredInterval age_today(CallFrame& frame, Moment moment) {
  const Date today{static_cast<std::int32_t>(day_of(local_now(frame.context())))};
  const TimeZone* zone = zone_for<Moment>(frame);
  return age(frame, Moment{zone != nullptr ? to_timestamptz(today, *zone).value : to_timestamp(today).value}, moment);
}

/// Orders values of one type.
template <class Moment>
auto rank(Moment moment) {
  if constexpr (std::is_same_v<Moment, TimeTz>) {
    return std::pair(moment.time - moment.offset * microseconds_per_second, -moment.offset);
  } else {
    return moment.value;
  }
}

/// A period with its ends in order. If just one is known, that is the start.
template <class Moment>
struct Period {
  std::optional<Moment> start;
  std::optional<Moment> end;

  template <class End>
  Period(CallFrame& frame, std::optional<Moment> from, std::optional<End> until) : start(from) {
    if constexpr (std::is_same_v<End, Moment>) {
      end = until;
    } else if (from && until) {
      end = shifted<Moment, 1>(frame, *from, *until);
    }
    if (!start || (end && rank(*start) > rank(*end))) std::swap(start, end);
  }
};

template <class Moment, class LeftEnd, class RightEnd>
std::optional<bool> overlaps(CallFrame& frame, std::optional<Moment> left_start, std::optional<LeftEnd> left_end,
                             std::optional<Moment> right_start, std::optional<RightEnd> right_end) {
  Period<Moment> first(frame, left_start, left_end);
  Period<Moment> second(frame, right_start, right_end);
  if (!first.start || !second.start) return std::nullopt;
  if (rank(*first.start) > rank(*second.start)) std::swap(first, second);
  const bool start_together = rank(*first.start) == rank(*second.start);
  if (!start_together && first.end && rank(*second.start) < rank(*first.end)) return true;
  return first.end && second.end ? std::optional(start_together) : std::nullopt;
}

template <class Moment>
struct Series {
  std::int64_t current;
  std::int64_t stop;
  Interval step;
  const TimeZone* zone;

  std::optional<Moment> next(Arena&) {
    if (step.span() > 0 ? current > stop : current < stop) return std::nullopt;
    return Moment{std::exchange(current, add_interval(current, step, zone))};
  }
};

template <class Moment>
Series<Moment> series_in(const TimeZone* zone, Moment start, Moment stop, Interval step) {
  if (step.span() == 0) raise_zero_step();
  if (!step.is_finite()) throw SqlError(SqlState::invalid_parameter_value, "step size cannot be infinite");
  return {start.value, stop.value, step, zone};
}

template <class Moment>
Series<Moment> series(CallFrame& frame, Moment start, Moment stop, Interval step) {
  return series_in(zone_for<Moment>(frame), start, stop, step);
}

Series<TimestampTz> series_in_zone(CallFrame& frame, TimestampTz start, TimestampTz stop, Interval step, Text name) {
  return series_in(&calendar_argument(frame, name), start, stop, step);
}

Time later_by(Time time, std::int64_t distance) { return {time.value + distance}; }
TimeTz later_by(TimeTz time, std::int64_t distance) { return {time.time + distance, time.offset}; }

template <class Moment>
bool in_range(CallFrame& frame, Moment value, Moment base, Interval offset, bool preceding, bool less) {
  const auto is_within = [less](auto position, auto bound) { return less ? position <= bound : position >= bound; };
  if constexpr (std::is_same_v<Moment, Date>) {
    return in_range(frame, to_timestamp(value), to_timestamp(base), offset, preceding, less);
  } else if constexpr (std::is_same_v<Moment, Time> || std::is_same_v<Moment, TimeTz>) {
    // A frame does not wrap around midnight, and no offset needs to be longer than any two times are apart.
    if (offset.time < 0) raise_invalid_frame_offset();
    const std::int64_t distance = std::min(offset.time, 30 * microseconds_per_day) * (preceding ? -1 : 1);
    return is_within(rank(value), rank(later_by(base, distance)));
  } else {
    if (offset.span() < 0) raise_invalid_frame_offset();
    // Infinitely far back from one infinity takes in everything.
    if (!offset.is_finite() && base == infinite<Moment>(!preceding)) return true;
    return is_within(value.value,
                     add_interval(base.value, preceding ? negated(offset) : offset, zone_for<Moment>(frame)));
  }
}

template <FixedName Name, class Moment>
constexpr auto interval_operators() {
  return builtins(
      as_steady_as<Moment>(function<&shifted<Moment, 1>>(joined_name<Name, "_pl_interval">).as_operator("+")),
      as_steady_as<Moment>(function<&shifted<Moment, -1>>(joined_name<Name, "_mi_interval">).as_operator("-")),
      as_steady_as<Moment>(function<&shifting<Moment>>(joined_name<"interval_pl_", Name>).as_operator("+")),
      as_steady_as<Moment>(function<in_range<Moment>>("in_range")));
}

template <class Moment>
constexpr auto overlap_functions() {
  return builtins(function<overlaps<Moment, Moment, Moment>>("overlaps"),
                  as_steady_as<Moment>(function<overlaps<Moment, Interval, Moment>>("overlaps")),
                  as_steady_as<Moment>(function<overlaps<Moment, Moment, Interval>>("overlaps")),
                  as_steady_as<Moment>(function<overlaps<Moment, Interval, Interval>>("overlaps")));
}

template <FixedName Name, class Moment>
constexpr auto timestamp_functions() {
  return builtins(interval_operators<Name, Moment>(), overlap_functions<Moment>(),
                  function<difference<Moment>>(joined_name<Name, "_mi">).as_operator("-"), function<age<Moment>>("age"),
                  function<age_today<Moment>>("age").stable(), function<is_finite<Moment>>("isfinite"),
                  as_steady_as<Moment>(set_function<series<Moment>>("generate_series")));
}

constexpr auto functions = builtins(
    timestamp_functions<"timestamp", Timestamp>(), timestamp_functions<"timestamptz", TimestampTz>(),
    interval_operators<"date", Date>(), interval_operators<"time", Time>(), interval_operators<"timetz", TimeTz>(),
    overlap_functions<Time>(), function<overlaps<TimeTz, TimeTz, TimeTz>>("overlaps"),
    function<add_days<1>>("date_pli").as_operator("+"), function<add_days<-1>>("date_mii").as_operator("-"),
    function<add_to_date>("integer_pl_date").as_operator("+"), function<days_between>("date_mi").as_operator("-"),
    function<time_between>("time_mi_time").as_operator("-"), function<is_finite<Date>>("isfinite"),
    function<&shifted<TimestampTz, 1>>("date_add").stable(),
    function<&shifted<TimestampTz, -1>>("date_subtract").stable(), function<shifted_in_zone<1>>("date_add"),
    function<shifted_in_zone<-1>>("date_subtract"), set_function<series_in_zone>("generate_series"));

}  // namespace

extern constinit const Module moment_arithmetic_module{.functions = functions};

}  // namespace pgwisp
