#include <cmath>
#include <functional>

#include "types/define.h"
#include "types/numbers/number_errors.h"
#include "types/time/moments/moments.h"

namespace pgwisp {
namespace {

template <int Sign>
Interval combined(const Interval& left, const Interval& right) {
  if (!right.is_finite()) {
    const Interval term = Sign < 0 ? negated(right) : right;
    if (!left.is_finite() && left != term) raise_time_overflow("interval");
    return term;
  }
  if (!left.is_finite()) return left;
  return checked_interval(left.months + Sign * std::int64_t{right.months}, left.days + Sign * std::int64_t{right.days},
                          left.time + Sign * static_cast<__int128>(right.time));
}

/// Cuts off the fraction.
template <class Integer>
Integer whole_part(double value) {
  constexpr auto lowest = static_cast<double>(std::numeric_limits<Integer>::min());
  if (!(value >= lowest && value < -lowest)) raise_time_overflow("interval");
  return static_cast<Integer>(value);
}

/// Hides the error of binary fractions, so that a tenth of a month is exactly three days.
double to_six_decimals(double value) { return std::rint(value * 1e6) / 1e6; }

/// The product where either is infinite.
Interval infinite_product(const Interval& interval, double factor) {
  if (std::isnan(factor) || factor == 0 || interval.span() == 0) raise_time_overflow("interval");
  return Interval::infinity((interval.span() < 0) != (factor < 0));
}

template <class Operation>
Interval scaled_by(const Interval& interval, double factor) {
  const double months = Operation()(interval.months, factor);
  const double days = Operation()(interval.days, factor);
  const auto whole_months = whole_part<std::int32_t>(months);
  const auto whole_days = whole_part<std::int32_t>(days);

  const double spilled_days = to_six_decimals((months - whole_months) * Interval::days_per_month);
  double spilled_seconds =
      to_six_decimals((days - whole_days + spilled_days - std::trunc(spilled_days)) * seconds_per_day);
  const auto carried_days = static_cast<std::int64_t>(spilled_seconds / seconds_per_day);
  spilled_seconds -= static_cast<double>(carried_days * seconds_per_day);

  const double time = Operation()(static_cast<double>(interval.time), factor) + spilled_seconds * 1e6;
  return checked_interval(whole_months, whole_days + carried_days + static_cast<std::int64_t>(spilled_days),
                          whole_part<std::int64_t>(std::rint(time)));
}

Interval divided(const Interval& interval, double divisor) {
  if (divisor == 0) raise_division_by_zero();
  if (!interval.is_finite()) return infinite_product(interval, 1 / divisor);
  return scaled_by<std::divides<>>(interval, divisor);
}

Interval scaling(double factor, const Interval& interval) { return scaled(interval, factor); }

Interval justify_days(const Interval& interval) {
  if (!interval.is_finite()) return interval;
  const std::int64_t days = std::int64_t{interval.months} * Interval::days_per_month + interval.days;
  return checked_interval(days / Interval::days_per_month, days % Interval::days_per_month, interval.time);
}

Interval justify_interval(const Interval& interval) {
  if (!interval.is_finite()) return interval;
  const auto days = static_cast<std::int64_t>(interval.span() / microseconds_per_day);
  return checked_interval(days / Interval::days_per_month, days % Interval::days_per_month,
                          interval.span() % microseconds_per_day);
}

/// Makes a built-in of a function that returns an `Interval`.
template <auto Function, class... Arguments>
StoredInterval storing(Arena& arena, Arguments... arguments) {
  return Function(arguments...).stored(arena);
}

bool is_finite(Interval interval) { return interval.is_finite(); }

bool in_range(Interval value, Interval base, Interval offset, bool preceding, bool less) {
  if (offset.span() < 0) raise_invalid_frame_offset();
  // Infinitely far back from one infinity takes in everything.
  if (!offset.is_finite() && base == Interval::infinity(!preceding)) return true;
  const __int128 bound = (preceding ? combined<-1>(base, offset) : combined<1>(base, offset)).span();
  return less ? value.span() <= bound : value.span() >= bound;
}

template <bool Averages>
struct IntervalSum {
  Interval sum;
  std::int64_t count = 0;
  /// The infinite values are kept apart from `sum`, which may overflow whatever their order.
  Interval endless;

  void add(Interval value) {
    Interval& total = value.is_finite() ? sum : endless;
    total = combined<1>(total, value);
    ++count;
  }
  std::optional<StoredInterval> result(CallFrame& frame) const {
    if (count == 0) return std::nullopt;
    if (!endless.is_finite()) return endless.stored(frame.arena());
    return (Averages ? divided(sum, static_cast<double>(count)) : sum).stored(frame.arena());
  }
};

constexpr auto functions =
    builtins(function<&storing<&combined<1>, Interval, Interval>>("interval_pl").as_operator("+"),
             function<&storing<&combined<-1>, Interval, Interval>>("interval_mi").as_operator("-"),
             function<&storing<negated, Interval>>("interval_um").as_operator("-"),
             function<&storing<scaled, Interval, double>>("interval_mul").as_operator("*"),
             function<&storing<scaling, double, Interval>>("mul_d_interval").as_operator("*"),
             function<&storing<divided, Interval, double>>("interval_div").as_operator("/"),
             function<&storing<justify_hours, Interval>>("justify_hours"),
             function<&storing<justify_days, Interval>>("justify_days"),
             function<&storing<justify_interval, Interval>>("justify_interval"), function<is_finite>("isfinite"),
             function<in_range>("in_range"), aggregate<IntervalSum<false>>("sum"), aggregate<IntervalSum<true>>("avg"));

}  // namespace

Interval scaled(const Interval& interval, double factor) {
  if (!interval.is_finite() || (std::isinf(factor) && changes::infinite_intervals.apply()))
    return infinite_product(interval, factor);
  return scaled_by<std::multiplies<>>(interval, factor);
}

extern constinit const Module interval_arithmetic_module{.functions = functions};

}  // namespace pgwisp
