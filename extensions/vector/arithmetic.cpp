// What makes dense vectors of others: the operators on elements, slices, and the aggregates.
#include <algorithm>
#include <functional>

#include "base/sql_error.h"
#include "extensions/vector/values.h"
#include "types/containers/array.h"
#include "types/define_comparisons.h"
#include "types/numbers/floats/floating.h"
#include "types/text/bit_string.h"

namespace pgwisp::pgvector {
namespace {

using Doubles = ArrayOf<oid::float8_array>;

/// The result as the type can hold it.
template <class Kind>
float rounded(float result) {
  if (Kind::overflows(result)) raise_float_overflow();
  return Kind::widen(Kind::narrow(result));
}

template <class Kind, class Operation>
Dense<Kind> by_element(Arena& arena, Dense<Kind> left, Dense<Kind> right) {
  require_alike(left, right);
  Builder<Dense<Kind>> builder(arena, left.dimensions());
  for (std::int32_t axis = 0; axis < left.size(); ++axis) {
    const float result = rounded<Kind>(Operation()(left[axis], right[axis]));
    if (std::is_same_v<Operation, std::multiplies<>> && result == 0 && left[axis] != 0 && right[axis] != 0)
      raise_float_underflow();
    builder.set(axis, result);
  }
  return builder.finish();
}

template <class Kind>
Dense<Kind> concatenated(Arena& arena, Dense<Kind> left, Dense<Kind> right) {
  Builder<Dense<Kind>> builder(arena, left.dimensions() + right.dimensions());
  for (std::int32_t axis = 0; axis < left.size(); ++axis) builder.set(axis, left[axis]);
  for (std::int32_t axis = 0; axis < right.size(); ++axis) builder.set(left.size() + axis, right[axis]);
  return builder.finish();
}

/// As `substring` counts.
template <class Kind>
Dense<Kind> subvector(Dense<Kind> vector, std::int32_t start, std::int32_t count) {
  constexpr std::size_t width = sizeof(typename Kind::Stored);
  const std::int64_t first = std::max(start, 1) - 1;
  const std::int64_t end = std::min<std::int64_t>(std::int64_t{start} + count - 1, vector.dimensions());
  require_dimensions(Kind::name, end - first, Dense<Kind>::max_dimensions);
  return Dense<Kind>::from(Datum::of_bytes(vector.to_datum().bytes().substr(first * width, (end - first) * width)));
}

template <class Kind>
std::int32_t dimensions_of(Dense<Kind> vector) {
  return vector.dimensions();
}

template <class Kind>
BitString quantized(Arena& arena, Dense<Kind> vector) {
  BitWriter bits(arena, vector.size());
  for (std::int32_t axis = 0; axis < vector.size(); ++axis) bits.add(vector[axis] > 0);
  return bits.finish();
}

/// It rounds after each row, as repeated `+` does.
template <class Kind>
class Sum {
 public:
  void add(Dense<Kind> vector) {
    const bool is_first = sums_.empty();
    if (is_first) sums_.resize(vector.size());
    if (std::ssize(sums_) != vector.size()) raise_different(Kind::name, std::ssize(sums_), vector.size());
    for (std::int32_t axis = 0; axis < vector.size(); ++axis)
      sums_[axis] = is_first ? vector[axis] : rounded<Kind>(sums_[axis] + vector[axis]);
  }

  std::optional<Dense<Kind>> result(CallFrame& frame) const {
    if (sums_.empty()) return std::nullopt;
    Builder<Dense<Kind>> builder(frame.arena(), std::ssize(sums_));
    for (std::int32_t axis = 0; const float sum : sums_) builder.set(axis++, sum);
    return builder.finish();
  }

 private:
  std::vector<float> sums_;
};

/// The state of `avg`. To SQL it is an array of the count and then the sums.
template <class Kind>
struct Average {
  double count = 0;
  std::vector<double> sums;

  static Average of(Doubles state, std::string_view function) {
    if (state.rank() != 1 || state.has_nulls())
      throw SqlError(SqlState::internal_error, "{}: expected state array", function);
    Average average{.count = state[0].real()};
    for (std::size_t place = 1; place < state.size(); ++place) average.sums.push_back(state[place].real());
    return average;
  }

  Doubles to_array(Arena& arena) const {
    std::vector<Datum> numbers{Datum::of_double(count)};
    for (const double sum : sums) numbers.push_back(Datum::of_double(sum));
    return make_array(arena, ElementType::builtin(oid::float8), numbers);
  }

  template <class Numbers>
  void add_to_sums(const Numbers& numbers) {
    require_expected(static_cast<std::int32_t>(sums.size()), static_cast<std::int32_t>(numbers.size()));
    for (std::int32_t axis = 0; double& sum : sums) sum = check_float(sum + numbers[axis++], false);
  }

  void add(Dense<Kind> vector) {
    count += 1;
    if (!sums.empty()) return add_to_sums(vector);
    for (std::int32_t axis = 0; axis < vector.size(); ++axis) sums.push_back(vector[axis]);
  }

  std::optional<Dense<Kind>> result(CallFrame& frame) const {
    if (count == 0) return std::nullopt;
    Builder<Dense<Kind>> builder(frame.arena(), std::ssize(sums));
    for (std::int32_t axis = 0; const double sum : sums) builder.set(axis++, static_cast<float>(sum / count));
    return builder.finish();
  }
};

template <FixedName Prefix, class Kind>
Doubles accumulated(Arena& arena, Doubles state, Dense<Kind> vector) {
  auto average = Average<Kind>::of(state, joined_name<Prefix, "accum">);
  average.add(vector);
  return average.to_array(arena);
}

template <FixedName Prefix, class Kind>
std::optional<Dense<Kind>> finished(CallFrame& frame, Doubles state) {
  return Average<Kind>::of(state, joined_name<Prefix, "avg">).result(frame);
}

Doubles combined(Arena& arena, Doubles left, Doubles right) {
  auto average = Average<Single>::of(left, "vector_combine");
  const auto other = Average<Single>::of(right, "vector_combine");
  if (average.count == 0) return other.to_array(arena);
  if (other.count != 0) average.add_to_sums(other.sums);
  average.count += other.count;
  return average.to_array(arena);
}

template <FixedName Prefix, class Kind>
constexpr auto functions_of() {
  return builtins(
      function<by_element<Kind, std::plus<>>>(joined_name<Prefix, "add">).as_operator("+").commuted_by("+"),
      function<by_element<Kind, std::minus<>>>(joined_name<Prefix, "sub">).as_operator("-"),
      function<by_element<Kind, std::multiplies<>>>(joined_name<Prefix, "mul">).as_operator("*").commuted_by("*"),
      function<concatenated<Kind>>(joined_name<Prefix, "concat">).as_operator("||"),
      function<subvector<Kind>>("subvector"), function<dimensions_of<Kind>>("vector_dims"),
      function<quantized<Kind>>("binary_quantize"), aggregate<Sum<Kind>>("sum"), aggregate<Average<Kind>>("avg"),
      function<accumulated<Prefix, Kind>>(joined_name<Prefix, "accum">),
      function<finished<Prefix, Kind>>(joined_name<Prefix, "avg">), function<combined>(joined_name<Prefix, "combine">));
}

constexpr auto functions = builtins(functions_of<"vector_", Single>(), functions_of<"halfvec_", Half>());

}  // namespace

constinit const Module arithmetic_module{.functions = functions};

}  // namespace pgwisp::pgvector
