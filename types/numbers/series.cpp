// generate_series over numbers.
#include "base/sql_error.h"
#include "types/define.h"
#include "types/numbers/decimal/big_decimal.h"
#include "types/numbers/number_errors.h"

namespace pgwisp {
namespace {

template <class T>
struct IntegerSeries {
  T current;
  T stop;
  T step;
  bool has_overflowed = false;

  std::optional<T> next(Arena&) {
    if (has_overflowed || (step > 0 ? current > stop : current < stop)) return std::nullopt;
    const T value = current;
    has_overflowed = __builtin_add_overflow(value, step, &current);
    return value;
  }
};

template <class T>
IntegerSeries<T> integers_by(T start, T stop, T step) {
  if (step == 0) raise_zero_step();
  return {start, stop, step};
}

template <class T>
IntegerSeries<T> integers(T start, T stop) {
  return {start, stop, 1};
}

struct NumericSeries {
  OwnedDatum current;
  Numeric stop;
  Numeric step;

  std::optional<Numeric> next(Arena& row_arena) {
    const Numeric value = Numeric::from(current.get().copy(row_arena));
    if (numeric::compare(value, stop) == step.sign()) return std::nullopt;
    current.assign(after(value, row_arena).to_datum());
    return value;
  }

  /// A large value past the stop may be past the type's range too, so an infinity stands for it.
  Numeric after(Numeric value, Arena& arena) const {
    if (value.is_small() && step.is_small()) return numeric::add(arena, value, step);
    const BigDecimal sum = BigDecimal(value) + BigDecimal(step);
    return compare(sum, BigDecimal(stop)) == step.sign() ? Numeric::infinity(step.sign() < 0) : sum.to_numeric(arena);
  }
};

void require_finite(Numeric value, std::string_view role) {
  if (value.is_finite()) return;
  throw SqlError(SqlState::invalid_parameter_value, "{} cannot be {}", role, value.is_nan() ? "NaN" : "infinity");
}

NumericSeries numerics_by(Numeric start, Numeric stop, Numeric step) {
  require_finite(start, "start value");
  require_finite(stop, "stop value");
  require_finite(step, "step size");
  if (step.is_zero()) raise_zero_step();
  return {OwnedDatum(start.to_datum()), stop, step};
}

NumericSeries numerics(Numeric start, Numeric stop) { return numerics_by(start, stop, Numeric::small(1)); }

constexpr std::string_view name = "generate_series";
constexpr auto functions =
    builtins(set_function<integers<std::int32_t>>(name), set_function<integers_by<std::int32_t>>(name),
             set_function<integers<std::int64_t>>(name), set_function<integers_by<std::int64_t>>(name),
             set_function<numerics>(name), set_function<numerics_by>(name));

}  // namespace

extern constinit const Module series_module{.functions = functions};

}  // namespace pgwisp
