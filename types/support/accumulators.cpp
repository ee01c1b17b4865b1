#include <cmath>

#include "types/define.h"
#include "types/numbers/decimal/numeric.h"
#include "types/support/state_array.h"

/// The steps of PostgreSQL's aggregates that keep their state in an array, and some comparisons for classes.
namespace pgwisp {
namespace {

/// The count and the sum.
using IntegerTotals = ArrayOf<oid::int8_array>;
/// The count, the sum, and the sum of the squared distances from the mean.
using Moments = ArrayOf<oid::float8_array>;

std::int64_t checked_sum(std::int64_t left, std::int64_t right) {
  std::int64_t sum = 0;
  if (!__builtin_add_overflow(left, right, &sum)) return sum;
  throw SqlError(SqlState::numeric_value_out_of_range, "bigint out of range");
}

IntegerTotals add_totals(Arena& arena, const IntegerTotals& state, std::int64_t count, std::int64_t sum) {
  const auto [counted, summed] = state_parts<2>(state);
  return make_array(arena, state.element_type(),
                    std::array{Datum::of_integer(checked_sum(counted.integer(), count)),
                               Datum::of_integer(checked_sum(summed.integer(), sum))});
}

template <class T, int Sign>
IntegerTotals step_totals(Arena& arena, IntegerTotals state, T value) {
  return add_totals(arena, state, Sign, std::int64_t{Sign} * value);
}

IntegerTotals combine_totals(Arena& arena, IntegerTotals state, IntegerTotals other) {
  const auto [count, sum] = state_parts<2>(other);
  return add_totals(arena, state, count.integer(), sum.integer());
}

std::optional<Numeric> mean_of_totals(Arena& arena, IntegerTotals state) {
  const auto [count, sum] = state_parts<2>(state);
  if (count.integer() == 0) return std::nullopt;
  return numeric::divide(arena, numeric::of_integer(arena, sum.integer()), numeric::of_integer(arena, count.integer()));
}

std::optional<std::int64_t> sum_of_totals(IntegerTotals state) {
  const auto [count, sum] = state_parts<2>(state);
  return count.integer() != 0 ? std::optional(sum.integer()) : std::nullopt;
}

template <int Step>
std::int64_t count_value(std::int64_t count, DatumOf<oid::any>) {
  return checked_sum(count, Step);
}

Moments make_moments(Arena& arena, const Moments& like, double count, double sum, double spread) {
  return make_array(arena, like.element_type(),
                    std::array{Datum::of_double(count), Datum::of_double(sum), Datum::of_double(spread)});
}

/// By the method of Youngs and Cramer.
template <class T>
Moments step_moments(Arena& arena, Moments state, T given) {
  const auto [counted, summed, spread_before] = state_parts<3>(state);
  const double value = given;
  const double count = counted.real() + 1;
  const double sum = summed.real() + value;
  double spread = std::isfinite(value) ? spread_before.real() : NAN;
  if (counted.real() > 0) {
    const double distance = value * count - sum;
    spread = spread_before.real() + distance * distance / (count * counted.real());
    if (std::isinf(sum) || std::isinf(spread)) {
      if (!std::isinf(summed.real()) && !std::isinf(value)) throw state_overflow();
      spread = NAN;
    }
  }
  return make_moments(arena, state, count, sum, spread);
}

Moments combine_moments(Arena& arena, Moments left, Moments right) {
  const auto [count, sum, spread] = state_parts<3>(left);
  const auto [other_count, other_sum, other_spread] = state_parts<3>(right);
  if (count.real() == 0 || other_count.real() == 0) return count.real() == 0 ? right : left;
  const double total = count.real() + other_count.real();
  const double gap = sum.real() / count.real() - other_sum.real() / other_count.real();
  const double whole = spread.real() + other_spread.real() + count.real() * other_count.real() * gap * gap / total;
  if (std::isinf(whole) && !std::isinf(spread.real()) && !std::isinf(other_spread.real())) throw state_overflow();
  return make_moments(arena, left, total, sum.real() + other_sum.real(), whole);
}

std::optional<double> mean_of_moments(Moments state) {
  const auto [count, sum, spread] = state_parts<3>(state);
  return count.real() != 0 ? std::optional(sum.real() / count.real()) : std::nullopt;
}

template <bool OfSample, bool TakesRoot>
std::optional<double> spread_of_moments(Moments state) {
  const auto [count, sum, spread] = state_parts<3>(state);
  const double divisor = count.real() - (OfSample ? 1 : 0);
  if (divisor <= 0) return std::nullopt;
  return TakesRoot ? std::sqrt(spread.real() / divisor) : spread.real() / divisor;
}

template <Oid Left, Oid Right = Left>
std::int32_t compare_values(CallFrame& frame, DatumOf<Left> left, DatumOf<Right> right) {
  const int order = frame.argument_type(0).ops->compare(left.datum, right.datum, nullptr);
  return static_cast<int>(order > 0) - static_cast<int>(order < 0);
}

constexpr auto functions = builtins(
    function<step_totals<std::int16_t, 1>>("int2_avg_accum"),
    function<step_totals<std::int16_t, -1>>("int2_avg_accum_inv"),
    function<step_totals<std::int32_t, 1>>("int4_avg_accum"),
    function<step_totals<std::int32_t, -1>>("int4_avg_accum_inv"), function<combine_totals>("int4_avg_combine"),
    function<mean_of_totals>("int8_avg"), function<sum_of_totals>("int2int4_sum"),
    function<count_value<1>>("int8inc_any"), function<count_value<-1>>("int8dec_any"),
    function<step_moments<float>>("float4_accum"), function<step_moments<double>>("float8_accum"),
    function<combine_moments>("float8_combine"), function<mean_of_moments>("float8_avg"),
    function<spread_of_moments<false, false>>("float8_var_pop"),
    function<spread_of_moments<true, false>>("float8_var_samp"),
    function<spread_of_moments<false, true>>("float8_stddev_pop"),
    function<spread_of_moments<true, true>>("float8_stddev_samp"), function<compare_values<oid::uuid>>("uuid_cmp"),
    function<compare_values<oid::int2, oid::int4>>("btint24cmp"),
    function<compare_values<oid::int4, oid::int2>>("btint42cmp"),
    function<compare_values<oid::int2, oid::int8>>("btint28cmp"),
    function<compare_values<oid::int8, oid::int2>>("btint82cmp"),
    function<compare_values<oid::int4, oid::int8>>("btint48cmp"),
    function<compare_values<oid::int8, oid::int4>>("btint84cmp"));

}  // namespace

extern constinit const Module accumulator_module{.functions = functions};

}  // namespace pgwisp
