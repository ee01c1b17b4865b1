#include <algorithm>
#include <cmath>

#include "base/sql_error.h"
#include "types/define.h"
#include "types/numbers/changes.h"
#include "types/numbers/decimal/big_decimal.h"
#include "types/numbers/floats/floating.h"
#include "types/numbers/integers/integer.h"

namespace pgwisp {
namespace {

bool is_nan(double value) { return std::isnan(value); }
bool is_nan(Numeric value) { return value.is_nan(); }
bool is_infinite(double value) { return std::isinf(value); }
bool is_infinite(Numeric value) { return value.is_infinite(); }
int order(double left, double right) { return compare_doubles(left, right); }
int order(Numeric left, Numeric right) { return numeric::compare(left, right); }

// The whole buckets between `first` and an operand that lies from `first` up to, but not at, `last`.
std::int64_t buckets_before(double operand, double first, double last, std::int32_t count) {
  // Halving keeps the width finite.
  const double factor = std::isinf(last - first) ? 0.5 : 1;
  const double distance = operand * factor - first * factor;
  const double width = last * factor - first * factor;
  if (changes::unrounded_buckets.apply())
    return std::min<std::int64_t>(static_cast<std::int64_t>(count * (distance / width)), count - 1);
  const double scaled = count * distance;
  return static_cast<std::int64_t>((std::isinf(scaled) ? count * (distance / width) : scaled / width) + 1) - 1;
}

std::int64_t buckets_before(Numeric operand, Numeric first, Numeric last, std::int32_t count) {
  const BigDecimal scaled = (BigDecimal(operand) - BigDecimal(first)) * BigDecimal(count);
  const BigDecimal width = BigDecimal(last) - BigDecimal(first);
  if (changes::unrounded_buckets.apply()) return scaled.divided(width, 0, Rounding::toward_zero).coefficient.get_si();
  // PostgreSQL 15 rounds the quotient as `/` does before it drops the fraction.
  return scaled.divided(width, scaled.scale_of_quotient(width)).rescaled(0, Rounding::down).coefficient.get_si();
}

void require(bool holds, std::string_view message) {
  if (!holds) throw SqlError(SqlState::invalid_argument_for_width_bucket_function, "{}", message);
}

template <class T>
std::int32_t width_bucket(T operand, T first, T last, std::int32_t count) {
  require(count > 0, "count must be greater than zero");
  require(!is_nan(operand) && !is_nan(first) && !is_nan(last), "operand, lower bound, and upper bound cannot be NaN");
  require(!is_infinite(first) && !is_infinite(last), "lower and upper bounds must be finite");
  const int direction = order(last, first);
  require(direction != 0, "lower bound cannot equal upper bound");
  if (order(operand, first) * direction < 0) return 0;
  const std::int64_t before =
      order(operand, last) * direction >= 0 ? count : buckets_before(operand, first, last, count);
  return narrow<std::int32_t>(before + 1);
}

constexpr auto functions =
    builtins(function<width_bucket<double>>("width_bucket"), function<width_bucket<Numeric>>("width_bucket"));

}  // namespace

extern constinit const Module width_bucket_module{.functions = functions};

}  // namespace pgwisp
