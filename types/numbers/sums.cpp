// count, and the sums and averages of exact numbers.
#include "types/define.h"
#include "types/numbers/decimal/numeric_sum.h"
#include "types/numbers/integers/integer.h"

namespace pgwisp {
namespace {

struct RowCount {
  std::int64_t count = 0;

  void add() { ++count; }
  std::int64_t result() const { return count; }
};

struct ValueCount : RowCount {
  void add(DatumOf<oid::any>) { ++count; }
};

template <class T>
struct IntegerTotal {
  Int128 sum = 0;
  std::int64_t count = 0;

  void add(T value) {
    sum += value;
    ++count;
  }
  Numeric total(Arena& arena) const { return numeric::of_integer(arena, sum); }
};

struct NumericTotal {
  NumericSum sum;
  std::int64_t count = 0;

  void add(Numeric value) {
    sum.add(value);
    ++count;
  }
  Numeric total(Arena& arena) const { return sum.total(arena); }
};

template <class T>
struct BigintSum : IntegerTotal<T> {
  std::optional<std::int64_t> result() const {
    return this->count == 0 ? std::nullopt : std::optional(narrow<std::int64_t>(this->sum));
  }
};

template <class Total>
struct Sum : Total {
  std::optional<Numeric> result(CallFrame& frame) const {
    return this->count == 0 ? std::nullopt : std::optional(this->total(frame.arena()));
  }
};

template <class Total>
struct Average : Total {
  std::optional<Numeric> result(CallFrame& frame) const {
    if (this->count == 0) return std::nullopt;
    return numeric::divide(frame.arena(), this->total(frame.arena()), Numeric::small(this->count));
  }
};

/// The transition function of `sum`, for aggregates that users define.
template <class T>
std::optional<std::int64_t> sum_step(std::optional<std::int64_t> sum, std::optional<T> value) {
  if (!value) return sum;
  return narrow<std::int64_t>(Int128{sum.value_or(0)} + *value);
}

template <class State>
constexpr Builtin sum = aggregate<State>("sum").known_as(Intrinsic::exact_sum);
template <class Total>
constexpr Builtin average = aggregate<Average<Total>>("avg").known_as(Intrinsic::exact_average);

// Only the sum of numerics has the type of its parts.
constexpr auto functions = builtins(
    aggregate<RowCount>("count").known_as(Intrinsic::count), aggregate<ValueCount>("count").known_as(Intrinsic::count),
    sum<BigintSum<std::int16_t>>, sum<BigintSum<std::int32_t>>, sum<Sum<IntegerTotal<std::int64_t>>>,
    sum<Sum<NumericTotal>>.combining(), average<IntegerTotal<std::int16_t>>, average<IntegerTotal<std::int32_t>>,
    average<IntegerTotal<std::int64_t>>, average<NumericTotal>, function<sum_step<std::int16_t>>("int2_sum"),
    function<sum_step<std::int32_t>>("int4_sum"));

}  // namespace

extern constinit const Module sums_module{.functions = functions};

}  // namespace pgwisp
