// random, random_normal and setseed. Each draws as PostgreSQL does, so that seeded sequences agree.
#include <cmath>
#include <numbers>

#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/define.h"
#include "types/numbers/decimal/big_decimal.h"
#include "types/random_generator.h"

namespace pgwisp {
namespace {

double random_fraction(CallFrame& frame) { return frame.context().random_generator().fraction(); }

Void set_seed(CallFrame& frame, double seed) {
  if (!(std::abs(seed) <= 1))
    throw SqlError(SqlState::invalid_parameter_value, "setseed parameter {} is out of allowed range [-1,1]", seed);
  frame.context().own_random_generator() = RandomGenerator(static_cast<std::int64_t>(seed * (0x1p52 - 1)));
  return {};
}

/// By the Box-Muller transform.
double random_normal(CallFrame& frame, double mean, double deviation) {
  const double radius = std::sqrt(-2 * std::log(1 - random_fraction(frame)));
  const double angle = 2 * std::numbers::pi * (1 - random_fraction(frame));
  return deviation * (radius * std::sin(angle)) + mean;
}

void require_ordered_bounds(bool are_ordered) {
  if (are_ordered) return;
  throw SqlError(SqlState::invalid_parameter_value, "lower bound must be less than or equal to upper bound");
}

template <class Integer>
Integer random_integer(CallFrame& frame, Integer lowest, Integer highest) {
  require_ordered_bounds(lowest <= highest);
  const auto start = static_cast<std::uint64_t>(lowest);
  return static_cast<Integer>(start +
                              frame.context().random_generator().up_to(static_cast<std::uint64_t>(highest) - start));
}

/// From 0 to a positive `width`, at its scale. The digits come in groups of four, counted from the point: up to four
/// groups within the bound, then the others freely, and all again if that went too far.
mpz_class draw_up_to(const BigDecimal& width, RandomGenerator& generator) {
  constexpr int group = 4;
  constexpr int run = 4 * group;
  const int free_digits = std::max(group * (width.leading_group().weight + 1) - run + width.scale, 0);
  const std::uint64_t head = width.rescaled(width.scale - free_digits, Rounding::toward_zero).coefficient.get_ui();
  for (;;) {
    std::string digits = std::to_string(generator.up_to(head));
    for (int left = free_digits; left > 0;) {
      check_interrupts();
      const int count = left >= run ? run : std::min(left, group);
      // The groups of a run are taken from its low end.
      std::uint64_t drawn = generator.up_to(powers_of_ten[count] - 1);
      for (int done = 0; done < count; done += group, drawn /= powers_of_ten[group])
        digits += fmt::format("{:0{}}", drawn % powers_of_ten[group], std::min(count, group));
      left -= count;
    }
    if (mpz_class drawn(digits, 10); drawn <= width.coefficient) return drawn;
  }
}

BigDecimal finite_bound(Numeric bound, std::string_view which) {
  if (bound.is_finite()) return BigDecimal(bound);
  throw SqlError(SqlState::invalid_parameter_value, "{} bound cannot be {}", which,
                 bound.is_nan() ? "NaN" : "infinity");
}

Numeric random_numeric(CallFrame& frame, Numeric lowest, Numeric highest) {
  const BigDecimal start = finite_bound(lowest, "lower");
  BigDecimal width = finite_bound(highest, "upper") - start;
  require_ordered_bounds(width.sign() >= 0);
  if (width.sign() > 0) width.coefficient = draw_up_to(width, frame.context().random_generator());
  return (start + width).to_numeric(frame.arena());
}

constexpr auto functions =
    builtins(function<random_fraction>("random").volatile_(), function<set_seed>("setseed").volatile_(),
             function<random_normal>("random_normal").volatile_().named("mean,stddev").with_defaults("0;1;"),
             function<random_integer<std::int32_t>>("random").volatile_().named("min,max"),
             function<random_integer<std::int64_t>>("random").volatile_().named("min,max"),
             function<random_numeric>("random").volatile_().named("min,max"));

}  // namespace

extern constinit const Module random_numbers_module{.functions = functions};

}  // namespace pgwisp
