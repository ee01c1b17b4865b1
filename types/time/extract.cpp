// extract, which gives a numeric, and date_part, which gives a double.
#include "types/define.h"
#include "types/numbers/decimal/numeric.h"
#include "types/time/moments/moments.h"
#include "types/time/unit_argument.h"

namespace pgwisp {
namespace {

using enum TimeUnit;

/// A field's value both ways. The double is worked out on its own, since its rounding shows.
struct Part {
  Numeric exact;
  double real;

  Part(std::int64_t whole) : exact(Numeric::small(whole)), real(static_cast<double>(whole)) {}
  Part(Numeric as_numeric, double as_double) : exact(as_numeric), real(as_double) {}
};

using MaybePart = std::optional<Part>;

Part seconds_of(Arena& arena, Int128 microseconds) {
  return {numeric::of_integer(arena, microseconds, max_time_precision), static_cast<double>(microseconds) / 1e6};
}

MaybePart clock_part(TimeUnit unit, std::int64_t time) {
  const ClockTime clock = ClockTime::of(time);
  const std::int64_t in_minute = time % microseconds_per_minute;
  switch (unit) {
    case microsecond: return in_minute;
    case millisecond: return Part(Numeric::small(in_minute, 3), clock.second * 1e3 + clock.microsecond / 1e3);
    case second: return Part(Numeric::small(in_minute, 6), clock.second + clock.microsecond / 1e6);
    case minute: return clock.minute;
    case hour: return clock.hour;
    default: return std::nullopt;
  }
}

MaybePart offset_part(TimeUnit unit, std::int32_t offset) {
  switch (unit) {
    case zone: return offset;
    case zone_hour: return offset / 3600;
    case zone_minute: return offset / 60 % 60;
    default: return std::nullopt;
  }
}

/// Counts runs of `size` years from 1 AD onwards and from 1 BC backwards, with no zeroth.
std::int64_t ordinal_of(std::int64_t year_number, int size) {
  const std::int64_t count = (year_of_era(year_number) + size - 1) / size;
  return year_number > 0 ? count : -count;
}

MaybePart date_part(TimeUnit unit, std::int64_t day_number) {
  const CivilDate date = CivilDate::of(day_number);
  switch (unit) {
    case day: return date.day;
    case week: return IsoWeek::of(day_number).week;
    case month: return date.month;
    case quarter: return (date.month + 2) / 3;
    case year: return ordinal_of(date.year, 1);
    case decade: return divide_flooring(date.year, 10);
    case century: return ordinal_of(date.year, 100);
    case millennium: return ordinal_of(date.year, 1000);
    case day_of_week: return weekday(day_number);
    case iso_day_of_week: return iso_weekday(day_number);
    case day_of_year: return date.day_of_year();
    case iso_year: return ordinal_of(IsoWeek::of(day_number).year, 1);
    case julian_day: return day_number + julian_day_of_epoch;
    case epoch: return day_number * seconds_per_day + epoch_in_unix_seconds;
    default: return std::nullopt;
  }
}

Part infinity_part(bool negative) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  return {Numeric::infinity(negative), negative ? -infinity : infinity};
}

/// The fields that grow without end are infinite, and those that go round are NULL.
MaybePart infinite_part(TimeUnit unit, bool negative) {
  if (!(unit >= year && unit <= millennium) && unit != iso_year && unit != julian_day && unit != epoch)
    return std::nullopt;
  return infinity_part(negative);
}

Part julian_part(Arena& arena, std::int64_t local) {
  const std::int64_t whole = day_of(local) + julian_day_of_epoch;
  const std::int64_t time = time_of(local);
  const Numeric fraction = numeric::divide(arena, Numeric::small(time), Numeric::small(microseconds_per_day));
  const double seconds =
      static_cast<double>(second_of(time)) + static_cast<double>(time % microseconds_per_second) / 1e6;
  return {numeric::add(arena, Numeric::small(whole), fraction), static_cast<double>(whole) + seconds / seconds_per_day};
}

Part required(const MaybePart& part, const UnitArgument& unit) {
  if (!part) unit.raise_unsupported();
  return *part;
}

MaybePart part_of(CallFrame&, const UnitArgument& unit, Date date) {
  const Part part = required(date_part(unit.get(), date.value), unit);
  return is_finite_moment(date.value) ? part : infinite_part(unit.get(), date.value < 0);
}

MaybePart part_of(CallFrame& frame, const UnitArgument& unit, Time time) {
  return unit.get() == epoch ? seconds_of(frame.arena(), time.value)
                             : required(clock_part(unit.get(), time.value), unit);
}

MaybePart part_of(CallFrame& frame, const UnitArgument& unit, TimeTz time) {
  if (unit.get() == epoch) {
    return Part(Numeric::small(time.time - time.offset * microseconds_per_second, max_time_precision),
                static_cast<double>(time.time) / 1e6 - time.offset);
  }
  if (const MaybePart part = offset_part(unit.get(), time.offset)) return part;
  return part_of(frame, unit, Time{time.time});
}

MaybePart part_of(CallFrame& frame, const UnitArgument& unit, Timestamp local) {
  if (!is_finite_moment(local.value)) return infinite_part(unit.get(), local.value < 0);
  if (unit.get() == epoch) return seconds_of(frame.arena(), Int128{local.value} - unix_epoch);
  if (unit.get() == julian_day) return julian_part(frame.arena(), local.value);
  if (unit.get() <= hour) return clock_part(unit.get(), time_of(local.value));
  return required(date_part(unit.get(), day_of(local.value)), unit);
}

MaybePart part_of(CallFrame& frame, const UnitArgument& unit, TimestampTz moment) {
  if (!is_finite_moment(moment.value) || unit.get() == epoch) return part_of(frame, unit, Timestamp{moment.value});
  const std::int32_t offset = session_zone(frame.context()).at_utc(second_of(moment.value)).offset;
  if (const MaybePart part = offset_part(unit.get(), offset)) return part;
  return part_of(frame, unit, Timestamp{moment.value + offset * microseconds_per_second});
}

/// A year counts as 365.25 days, and a month as 30.
Part interval_seconds(Arena& arena, const Interval& interval) {
  const std::int64_t terms[] = {interval.months / months_per_year * (seconds_per_day * 1461 / 4),
                                interval.months % months_per_year * seconds_per_day * Interval::days_per_month,
                                interval.days * seconds_per_day};
  Int128 exact = interval.time;
  double real = static_cast<double>(interval.time) / 1e6;
  for (const std::int64_t seconds : terms) {
    exact += Int128{seconds} * microseconds_per_second;
    real += static_cast<double>(seconds);
  }
  return {numeric::of_integer(arena, exact, max_time_precision), real};
}

int interval_quarter(std::int32_t months) {
  const int outwards = months < 0 && changes::interval_weeks_and_quarters.apply() ? -1 : 1;
  return months % months_per_year / 3 + outwards;
}

MaybePart interval_part(Arena& arena, TimeUnit unit, const Interval& interval) {
  const int years = interval.months / months_per_year;
  switch (unit) {
    case day: return interval.days;
    case week: return changes::interval_weeks_and_quarters.apply() ? MaybePart(interval.days / 7) : std::nullopt;
    case month: return interval.months % months_per_year;
    case quarter: return interval_quarter(interval.months);
    case year: return years;
    case decade: return years / 10;
    case century: return years / 100;
    case millennium: return years / 1000;
    case epoch: return interval_seconds(arena, interval);
    default: return clock_part(unit, interval.time);
  }
}

MaybePart part_of(CallFrame& frame, const UnitArgument& unit, Interval interval) {
  const Part part = required(interval_part(frame.arena(), unit.get(), interval), unit);
  if (interval.is_finite()) return part;
  // An interval's hours and days do not go round.
  if (unit.get() == hour || unit.get() == day) return infinity_part(interval.time < 0);
  return infinite_part(unit.get(), interval.time < 0);
}

template <class Moment>
std::optional<Numeric> exact_part(CallFrame& frame, Text unit, Moment moment) {
  const MaybePart part = part_of(frame, UnitArgument(unit, sql_name_of<Moment>, true), moment);
  return part ? std::optional(part->exact) : std::nullopt;
}

template <class Moment>
std::optional<double> real_part(CallFrame& frame, Text unit, Moment moment) {
  if constexpr (std::is_same_v<Moment, Date>) {
    return real_part(frame, unit, to_timestamp(moment));
  } else {
    const MaybePart part = part_of(frame, UnitArgument(unit, sql_name_of<Moment>, true), moment);
    return part ? std::optional(part->real) : std::nullopt;
  }
}

template <class Moment>
constexpr auto both_forms(Volatility volatility = Volatility::immutable) {
  return builtins(function<exact_part<Moment>>("extract").with(&Builtin::volatility, volatility),
                  function<real_part<Moment>>("date_part").with(&Builtin::volatility, volatility));
}

constexpr auto functions =
    builtins(both_forms<Date>(), both_forms<Time>(), both_forms<TimeTz>(), both_forms<Timestamp>(),
             both_forms<TimestampTz>(Volatility::stable), both_forms<Interval>());

}  // namespace

extern constinit const Module extract_module{.functions = functions};

}  // namespace pgwisp
