#include <cmath>

#include "types/define.h"
#include "types/support/state_array.h"

/// The steps of the aggregates of pairs of numbers, such as `corr`.
namespace pgwisp {
namespace {

using StateArray = ArrayOf<oid::float8_array>;

/// `xx`, `yy` and `xy` sum the products of the distances from the means.
struct PairMoments {
  double count, x, xx, y, yy, xy;

  static PairMoments of(const StateArray& state) {
    const std::array<Datum, 6> parts = state_parts<6>(state);
    return {parts[0].real(), parts[1].real(), parts[2].real(), parts[3].real(), parts[4].real(), parts[5].real()};
  }
  StateArray stored(Arena& arena, const StateArray& like) const {
    return make_array(arena, like.element_type(),
                      std::array{Datum::of_double(count), Datum::of_double(x), Datum::of_double(xx),
                                 Datum::of_double(y), Datum::of_double(yy), Datum::of_double(xy)});
  }
};

StateArray add_pair(Arena& arena, StateArray state, double y, double x) {
  const PairMoments before = PairMoments::of(state);
  PairMoments after{before.count + 1, before.x + x, before.xx, before.y + y, before.yy, before.xy};
  if (before.count > 0) {
    const double x_distance = x * after.count - after.x;
    const double y_distance = y * after.count - after.y;
    const double scale = 1 / (after.count * before.count);
    after.xx += x_distance * x_distance * scale;
    after.yy += y_distance * y_distance * scale;
    after.xy += x_distance * y_distance * scale;
    const bool has_finite_x = !std::isinf(before.x) && !std::isinf(x);
    const bool has_finite_y = !std::isinf(before.y) && !std::isinf(y);
    if ((has_finite_x && (std::isinf(after.x) || std::isinf(after.xx))) ||
        (has_finite_y && (std::isinf(after.y) || std::isinf(after.yy))) ||
        (has_finite_x && has_finite_y && std::isinf(after.xy)))
      throw state_overflow();
  }
  if (!std::isfinite(x)) after.xx = after.xy = NAN;
  if (!std::isfinite(y)) after.yy = after.xy = NAN;
  return after.stored(arena, state);
}

StateArray combine_pairs(Arena& arena, StateArray left, StateArray right) {
  const PairMoments one = PairMoments::of(left);
  const PairMoments other = PairMoments::of(right);
  if (one.count == 0 || other.count == 0) return one.count == 0 ? right : left;
  const auto sum = [](double first, double second, double extra) {
    const double total = first + second + extra;
    if (std::isinf(total) && !std::isinf(first) && !std::isinf(second)) throw state_overflow();
    return total;
  };
  const double count = one.count + other.count;
  const double weight = one.count * other.count;
  const double x_gap = one.x / one.count - other.x / other.count;
  const double y_gap = one.y / one.count - other.y / other.count;
  const PairMoments both{count,
                         sum(one.x, other.x, 0),
                         sum(one.xx, other.xx, weight * x_gap * x_gap / count),
                         sum(one.y, other.y, 0),
                         sum(one.yy, other.yy, weight * y_gap * y_gap / count),
                         sum(one.xy, other.xy, weight * x_gap * y_gap / count)};
  return both.stored(arena, left);
}

enum class Measure : std::uint8_t {
  xx,
  yy,
  xy,
  mean_x,
  mean_y,
  covariance,
  sample_covariance,
  correlation,
  r2,
  slope,
  intercept
};

std::optional<double> measure_of(const PairMoments& pairs, Measure which) {
  const auto unless = [&](bool is_undefined, double value) {
    return is_undefined || pairs.count < 1 ? std::nullopt : std::optional(value);
  };
  switch (which) {
    case Measure::xx: return unless(false, pairs.xx);
    case Measure::yy: return unless(false, pairs.yy);
    case Measure::xy: return unless(false, pairs.xy);
    case Measure::mean_x: return unless(false, pairs.x / pairs.count);
    case Measure::mean_y: return unless(false, pairs.y / pairs.count);
    case Measure::covariance: return unless(false, pairs.xy / pairs.count);
    case Measure::sample_covariance: return unless(pairs.count < 2, pairs.xy / (pairs.count - 1));
    case Measure::correlation: return unless(pairs.xx == 0 || pairs.yy == 0, pairs.xy / std::sqrt(pairs.xx * pairs.yy));
    case Measure::r2: return unless(pairs.xx == 0, pairs.yy == 0 ? 1 : pairs.xy * pairs.xy / (pairs.xx * pairs.yy));
    case Measure::slope: return unless(pairs.xx == 0, pairs.xy / pairs.xx);
    case Measure::intercept: break;
  }
  return unless(pairs.xx == 0, (pairs.y - pairs.x * pairs.xy / pairs.xx) / pairs.count);
}

template <Measure Which>
std::optional<double> measure(StateArray state) {
  return measure_of(PairMoments::of(state), Which);
}

constexpr auto functions = builtins(
    function<add_pair>("float8_regr_accum"), function<combine_pairs>("float8_regr_combine"),
    function<measure<Measure::xx>>("float8_regr_sxx"), function<measure<Measure::yy>>("float8_regr_syy"),
    function<measure<Measure::xy>>("float8_regr_sxy"), function<measure<Measure::mean_x>>("float8_regr_avgx"),
    function<measure<Measure::mean_y>>("float8_regr_avgy"), function<measure<Measure::covariance>>("float8_covar_pop"),
    function<measure<Measure::sample_covariance>>("float8_covar_samp"),
    function<measure<Measure::correlation>>("float8_corr"), function<measure<Measure::r2>>("float8_regr_r2"),
    function<measure<Measure::slope>>("float8_regr_slope"),
    function<measure<Measure::intercept>>("float8_regr_intercept"));

}  // namespace

extern constinit const Module regression_module{.functions = functions};

}  // namespace pgwisp
