// The aggregates of floats, and the statistical ones of every number type.
#include <limits>

#include "types/define.h"
#include "types/numbers/decimal/numeric_sum.h"
#include "types/numbers/floats/floating.h"

namespace pgwisp {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

template <class T>
struct FloatSum {
  std::optional<T> sum;

  void add(T value) { sum = sum ? add_floats(*sum, value) : value; }
  std::optional<T> result() const { return sum; }
};

/// A sum, and the sum of squared deviations by the Youngs-Cramer recurrence. PostgreSQL uses that
/// recurrence too, and any other would differ from it in the last bits.
struct Moments {
  double sum = 0;
  double squares = 0;

  /// Adds the `count`th value, and returns `count` times its deviation from the new mean.
  double advance(double value, double count) {
    sum = add_floats(sum, value);
    return value * count - sum;
  }
  /// Adds the term of a value to a sum of products of deviations.
  static void accumulate(double& products, double term, bool from_finite) {
    products += term;
    if (!from_finite) products = not_a_number;
    check_float(products, false);
  }
};

template <class T>
struct FloatSeries : Moments {
  double count = 0;

  void add(T value) {
    const double deviation = advance(value, ++count);
    accumulate(squares, count > 1 ? deviation * deviation / (count * (count - 1)) : 0, std::isfinite(sum));
  }
};

template <class T>
struct FloatAverage : FloatSeries<T> {
  std::optional<double> result() const {
    return this->count == 0 ? std::nullopt : std::optional(this->sum / this->count);
  }
};

/// `Lost` is 1 for a sample and 0 for a population.
template <class T, int Lost, bool Root>
struct FloatSpread : FloatSeries<T> {
  std::optional<double> result() const {
    if (this->count <= Lost) return std::nullopt;
    const double variance = this->squares / (this->count - Lost);
    return Root ? std::sqrt(variance) : variance;
  }
};

struct ExactMoments {
  std::int64_t count = 0;
  NumericSum sum;
  NumericSum squares;

  void include(Numeric value) {
    ++count;
    sum.add(value);
    if (value.is_finite()) squares.add_square(value);
  }

  std::optional<Numeric> spread(Arena& arena, int lost, bool root) const {
    if (count <= lost) return std::nullopt;
    if (sum.special()) return Numeric::nan();
    const BigDecimal total = sum.finite_total();
    const BigDecimal numerator = BigDecimal(count) * squares.finite_total() - total * total;
    if (numerator.sign() <= 0) return Numeric();
    const BigDecimal denominator(Int128{count} * (count - lost));
    const BigDecimal variance = numerator.divided(denominator, numerator.scale_of_quotient(denominator));
    return (root ? variance.square_root(variance.scale) : variance).to_numeric(arena);
  }
};

template <class T>
struct ExactSeries : ExactMoments {
  void add(CallFrame& frame, T value) {
    if constexpr (std::is_integral_v<T>) {
      include(numeric::of_integer(frame.arena(), value));
    } else {
      include(value);
    }
  }
};

template <class T, int Lost, bool Root>
struct ExactSpread : ExactSeries<T> {
  std::optional<Numeric> result(CallFrame& frame) const { return this->spread(frame.arena(), Lost, Root); }
};

template <template <class, int, bool> class Spread, class T>
constexpr auto spreads() {
  return builtins(aggregate<Spread<T, 0, false>>("var_pop"), aggregate<Spread<T, 1, false>>("var_samp"),
                  aggregate<Spread<T, 1, false>>("variance"), aggregate<Spread<T, 0, true>>("stddev_pop"),
                  aggregate<Spread<T, 1, true>>("stddev_samp"), aggregate<Spread<T, 1, true>>("stddev"));
}

using Statistic = std::optional<double>;

/// The state of the aggregates of two variables. Its statistics are asked for only if there are pairs.
struct Pairs {
  double count = 0;
  Moments x;
  Moments y;
  double products = 0;

  void add(double y_value, double x_value) {
    const double x_deviation = x.advance(x_value, ++count);
    const double y_deviation = y.advance(y_value, count);
    const auto term = [this](double left, double right) {
      return count > 1 ? left * right * (1 / (count * (count - 1))) : 0;
    };
    Moments::accumulate(x.squares, term(x_deviation, x_deviation), std::isfinite(x.sum));
    Moments::accumulate(y.squares, term(y_deviation, y_deviation), std::isfinite(y.sum));
    Moments::accumulate(products, term(x_deviation, y_deviation), std::isfinite(x.sum) && std::isfinite(y.sum));
  }

  Statistic x_mean() const { return x.sum / count; }
  Statistic y_mean() const { return y.sum / count; }
  Statistic x_squares() const { return x.squares; }
  Statistic y_squares() const { return y.squares; }
  Statistic cross_products() const { return products; }
  Statistic population_covariance() const { return products / count; }
  Statistic sample_covariance() const { return count < 2 ? Statistic() : products / (count - 1); }
  Statistic slope() const { return x.squares == 0 ? Statistic() : products / x.squares; }
  Statistic intercept() const { return x.squares == 0 ? Statistic() : (y.sum - x.sum * products / x.squares) / count; }
  Statistic correlation() const {
    return x.squares == 0 || y.squares == 0 ? Statistic() : products / std::sqrt(x.squares * y.squares);
  }
  Statistic determination() const {
    if (x.squares == 0) return std::nullopt;
    return y.squares == 0 ? 1 : products * products / (x.squares * y.squares);
  }
};

template <Statistic (Pairs::*Measure)() const>
struct Regression : Pairs {
  Statistic result() const {
    const Pairs& pairs = *this;
    return count == 0 ? Statistic() : (pairs.*Measure)();
  }
};

struct PairCount {
  std::int64_t count = 0;

  void add(double, double) { ++count; }
  std::int64_t result() const { return count; }
};

constexpr auto functions = builtins(
    aggregate<FloatSum<float>>("sum"), aggregate<FloatSum<double>>("sum"), aggregate<FloatAverage<float>>("avg"),
    aggregate<FloatAverage<double>>("avg"), spreads<FloatSpread, float>(), spreads<FloatSpread, double>(),
    spreads<ExactSpread, std::int16_t>(), spreads<ExactSpread, std::int32_t>(), spreads<ExactSpread, std::int64_t>(),
    spreads<ExactSpread, Numeric>(), aggregate<PairCount>("regr_count"),
    aggregate<Regression<&Pairs::x_mean>>("regr_avgx"), aggregate<Regression<&Pairs::y_mean>>("regr_avgy"),
    aggregate<Regression<&Pairs::x_squares>>("regr_sxx"), aggregate<Regression<&Pairs::y_squares>>("regr_syy"),
    aggregate<Regression<&Pairs::cross_products>>("regr_sxy"), aggregate<Regression<&Pairs::slope>>("regr_slope"),
    aggregate<Regression<&Pairs::intercept>>("regr_intercept"), aggregate<Regression<&Pairs::determination>>("regr_r2"),
    aggregate<Regression<&Pairs::population_covariance>>("covar_pop"),
    aggregate<Regression<&Pairs::sample_covariance>>("covar_samp"), aggregate<Regression<&Pairs::correlation>>("corr"));

}  // namespace

extern constinit const Module statistics_module{.functions = functions};

}  // namespace pgwisp
