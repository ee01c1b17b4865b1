#include <algorithm>
#include <cmath>
#include <vector>

#include "base/sql_error.h"
#include "sql/eval/function_info.h"
#include "sql/exec/vocabulary.h"
#include "types/containers/array.h"
#include "types/define.h"
#include "types/registry.h"

// Their rows come sorted, and stay where they are until the result has been taken.
namespace pgwisp::exec {
namespace {

using Fractions = ArrayOf<oid::float8_array>;
using AnyValue = std::optional<DatumOf<oid::any>>;
constexpr Oid interval_array = 1187;

Datum discrete(CallFrame&, std::span<const Datum> values, double fraction) {
  const auto position = static_cast<std::size_t>(std::ceil(fraction * static_cast<double>(values.size())));
  return values[std::max<std::size_t>(position, 1) - 1];
}

/// Calls an interval operator by its function's name.
Datum apply(CallFrame& caller, std::string_view name, Datum left, Datum right) {
  CallFrame& frame = CallFrame::make(caller.site(), caller.context(), caller.arena(), caller.arena());
  frame[0] = left;
  frame[1] = right;
  return registry::functions_named(name)[0].builtin->call(frame);
}

Datum continuous(CallFrame& frame, std::span<const Datum> values, double fraction) {
  const double position = fraction * static_cast<double>(values.size() - 1);
  const Datum low = values[static_cast<std::size_t>(std::floor(position))];
  const Datum high = values[static_cast<std::size_t>(std::ceil(position))];
  const double share = position - std::floor(position);
  if (share == 0) return low;
  if (frame.argument_type(1).oid == oid::float8)
    return Datum::of_double(low.real() + share * (high.real() - low.real()));
  return apply(frame, "interval_pl",
               apply(frame, "interval_mul", apply(frame, "interval_mi", high, low), Datum::of_double(share)), low);
}

template <auto Pick, class Fraction, Oid Value, Oid Result>
struct Percentile {
  std::vector<Datum> values;

  void add(std::optional<Fraction>, DatumOf<Value> value) { values.push_back(value.datum); }

  DatumOf<Result> result(CallFrame& frame) const {
    const auto pick = [&](Datum fraction) {
      if (!fraction.is_null() && !(fraction.real() >= 0 && fraction.real() <= 1)) {
        throw SqlError(SqlState::numeric_value_out_of_range, "percentile value {} is not between 0 and 1",
                       fraction.real());
      }
      return fraction.is_null() || values.empty() ? Datum::null() : Pick(frame, values, fraction.real());
    };
    if constexpr (std::is_same_v<Fraction, double>) return {pick(frame[0])};
    if (frame[0].is_null() || values.empty()) return {Datum::null()};
    return {map_array(frame.arena(), Array(frame[0]), ElementType::inside(frame.context(), frame.result_type()), pick)};
  }
};

struct Mode {
  Datum commonest = Datum::null();
  std::int64_t commonest_count = 0;
  Datum current = Datum::null();
  std::int64_t current_count = 0;

  void add(CallFrame& frame, DatumOf<oid::anyelement> value) {
    if (!PlannedCallSite::of(frame).order[0].equal(value.datum, current)) {
      current = value.datum;
      current_count = 0;
    }
    if (++current_count > commonest_count) std::tie(commonest, commonest_count) = std::pair(current, current_count);
  }
  DatumOf<oid::anyelement> result() const { return {commonest}; }
};

/// Where a row of the direct arguments would stand among the others.
struct Standing {
  std::int64_t rows = 0;
  std::int64_t before = 0;
  std::int64_t groups_before = 0;
  std::int64_t peers = 0;
  std::vector<Datum> previous;

  void add(CallFrame& frame, AnyValue) {
    const std::span<const KeyOrder> keys = PlannedCallSite::of(frame).order;
    const Datum* row = &frame[keys.size()];
    const int order = compare_keys(keys, row, &frame[0]);
    ++rows;
    peers += static_cast<int>(order == 0);
    if (order >= 0) return;
    groups_before += static_cast<int>(before++ == 0 || !equal_keys(keys, row, previous.data()));
    previous.assign(row, row + keys.size());
  }
};

struct Rank : Standing {
  std::int64_t result() const { return before + 1; }
};
struct DenseRank : Standing {
  std::int64_t result() const { return groups_before + 1; }
};
struct PercentRank : Standing {
  double result() const { return rows == 0 ? 0 : static_cast<double>(before) / static_cast<double>(rows); }
};
struct CumulativeShare : Standing {
  double result() const { return static_cast<double>(before + peers + 1) / static_cast<double>(rows + 1); }
};

template <class State>
constexpr Builtin hypothetical(std::string_view name) {
  return aggregate<State>(name).variadic().ordered_set(1);
}

constexpr auto ordered_set_functions = builtins(
    aggregate<Percentile<discrete, double, oid::anyelement, oid::anyelement>>("percentile_disc").ordered_set(1),
    aggregate<Percentile<discrete, Fractions, oid::anyelement, oid::anyarray>>("percentile_disc").ordered_set(1),
    aggregate<Percentile<continuous, double, oid::float8, oid::float8>>("percentile_cont").ordered_set(1),
    aggregate<Percentile<continuous, Fractions, oid::float8, oid::float8_array>>("percentile_cont").ordered_set(1),
    aggregate<Percentile<continuous, double, oid::interval, oid::interval>>("percentile_cont").ordered_set(1),
    aggregate<Percentile<continuous, Fractions, oid::interval, interval_array>>("percentile_cont").ordered_set(1),
    aggregate<Mode>("mode").ordered_set(0), hypothetical<Rank>("rank"), hypothetical<DenseRank>("dense_rank"),
    hypothetical<PercentRank>("percent_rank"), hypothetical<CumulativeShare>("cume_dist"));

}  // namespace

extern constinit const Module ordered_set_module{.functions = ordered_set_functions};

}  // namespace pgwisp::exec
