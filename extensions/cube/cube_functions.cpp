#include <algorithm>
#include <cmath>

#include "base/sql_error.h"
#include "extensions/cube/cube.h"
#include "types/containers/array.h"
#include "types/numbers/scalar_ops.h"

namespace pgwisp::cube {
namespace {

using Coordinates = ArrayOf<oid::float8_array>;

/// With a NaN these give the second.
double lesser(double left, double right) { return left < right ? left : right; }
double greater(double left, double right) { return left > right ? left : right; }

std::size_t most_dimensions(Cube one, Cube other) { return std::max(one.dimensions(), other.dimensions()); }

void check_dimensions(std::size_t count, std::string_view message) {
  if (count <= max_dimensions) return;
  throw SqlError(SqlState::program_limit_exceeded, "{}", message)
      .detail("A cube cannot have more than {} dimensions.", max_dimensions);
}

void refuse_nulls(const Array& array) {
  if (array.has_nulls()) throw SqlError(SqlState::array_subscript_error, "cannot work with arrays containing NULLs");
}

Cube of_corners(Arena& arena, Coordinates first, Coordinates second) {
  refuse_nulls(first);
  refuse_nulls(second);
  check_dimensions(first.size(), "can't extend cube");
  if (first.size() != second.size())
    throw SqlError(SqlState::array_subscript_error, "UR and LL arrays must be of same length");
  CubeBuilder builder;
  for (std::size_t axis = 0; axis < first.size(); ++axis) builder.add(first[axis].real(), second[axis].real());
  return builder.finish(arena);
}

Cube of_point(Arena& arena, Coordinates coordinates) {
  refuse_nulls(coordinates);
  check_dimensions(coordinates.size(), "array is too long");
  CubeBuilder builder;
  for (const Datum coordinate : coordinates) builder.add(coordinate.real(), coordinate.real());
  return builder.finish(arena, true);
}

Cube extended(Arena& arena, Cube cube, double first, double second, bool is_flat) {
  check_dimensions(cube.dimensions() + 1, "can't extend cube");
  CubeBuilder builder;
  for (std::size_t axis = 0; axis < cube.dimensions(); ++axis) builder.add(cube.first(axis), cube.second(axis));
  builder.add(first, second);
  return builder.finish(arena, cube.is_point() && is_flat);
}

Cube with_span(Arena& arena, Cube cube, double from, double to) { return extended(arena, cube, from, to, from == to); }
Cube with_number(Arena& arena, Cube cube, double number) { return extended(arena, cube, number, number, true); }
Cube of_span(Arena& arena, double from, double to) { return with_span(arena, CubeBuilder().finish(arena), from, to); }
Cube of_number(Arena& arena, double number) { return with_number(arena, CubeBuilder().finish(arena), number); }

bool has_dimension(Cube cube, std::int64_t number) {
  return number > 0 && std::cmp_less_equal(number, cube.dimensions());
}

Cube subset(Arena& arena, Cube cube, ArrayOf<oid::int4_array> numbers) {
  refuse_nulls(numbers);
  check_dimensions(numbers.size(), "array is too long");
  CubeBuilder builder;
  for (const Datum number : numbers) {
    if (!has_dimension(cube, number.integer())) throw SqlError(SqlState::array_subscript_error, "Index out of bounds");
    builder.add(cube.first(number.integer() - 1), cube.second(number.integer() - 1));
  }
  return builder.finish(arena, cube.is_point());
}

template <auto PickLow, auto PickHigh>
Cube combined(Arena& arena, Cube one, Cube other) {
  if (one.dimensions() < other.dimensions()) std::swap(one, other);
  CubeBuilder builder;
  for (std::size_t axis = 0; axis < other.dimensions(); ++axis)
    builder.add(PickLow(one.low(axis), other.low(axis)), PickHigh(one.high(axis), other.high(axis)));
  for (std::size_t axis = other.dimensions(); axis < one.dimensions(); ++axis)
    builder.add(PickLow(0, one.low(axis)), PickHigh(0, one.high(axis)));
  return builder.finish(arena);
}

/// A positive radius also adds dimensions, up to `wanted`. A negative one shrinks each side to its middle at most.
Cube enlarged(Arena& arena, Cube cube, double radius, std::int32_t wanted) {
  CubeBuilder builder;
  for (std::size_t axis = 0; axis < cube.dimensions(); ++axis) {
    const bool is_reversed = cube.first(axis) >= cube.second(axis);
    double low = (is_reversed ? cube.second(axis) : cube.first(axis)) - radius;
    double high = (is_reversed ? cube.first(axis) : cube.second(axis)) + radius;
    if (low > high) low = high = (low + high) / 2;
    builder.add(low, high);
  }
  const std::size_t dimensions = radius > 0 ? std::clamp<std::int32_t>(wanted, 0, max_dimensions) : 0;
  for (std::size_t axis = cube.dimensions(); axis < dimensions; ++axis) builder.add(-radius, radius);
  return builder.finish(arena);
}

std::int32_t dimension_count(Cube cube) { return static_cast<std::int32_t>(cube.dimensions()); }
bool is_point(Cube cube) { return cube.is_point(); }
double low_end(Cube cube, std::int32_t number) { return has_dimension(cube, number) ? cube.low(number - 1) : 0; }
double high_end(Cube cube, std::int32_t number) { return has_dimension(cube, number) ? cube.high(number - 1) : 0; }

double volume(Cube cube) {
  if (cube.is_point()) return 0;
  double product = 1;
  for (std::size_t axis = 0; axis < cube.dimensions(); ++axis)
    product *= std::abs(cube.second(axis) - cube.first(axis));
  return product;
}

/// Counts through the first corner and then the second.
double coordinate(Cube cube, std::int32_t number) {
  if (has_dimension(cube, number)) return cube.first(number - 1);
  const std::int64_t in_second = std::int64_t{number} - dimension_count(cube);
  if (has_dimension(cube, in_second)) return cube.second(in_second - 1);
  throw SqlError(SqlState::array_subscript_error, "cube index {} is out of bounds", number);
}

/// Counts through the low and the high end of each dimension in turn. A negative number negates the result.
double end_in_order(Cube cube, std::int32_t number) {
  if (number == 0) throw SqlError(SqlState::array_subscript_error, "zero cube index is not defined");
  const std::size_t place = std::abs(std::int64_t{number}) - 1;
  const double end = place % 2 == 0 ? cube.low(place / 2) : cube.high(place / 2);
  return number < 0 ? -end : end;
}

/// The dimensions that only the outer one has do not count.
bool contains(Cube outer, Cube inner) {
  for (std::size_t axis = 0; axis < inner.dimensions(); ++axis) {
    const bool sticks_out = axis < outer.dimensions()
                                ? inner.low(axis) < outer.low(axis) || inner.high(axis) > outer.high(axis)
                                : inner.first(axis) != 0 || inner.second(axis) != 0;
    if (sticks_out) return false;
  }
  return true;
}

bool is_contained(Cube inner, Cube outer) { return contains(outer, inner); }

bool overlap(Cube one, Cube other) {
  for (std::size_t axis = 0; axis < most_dimensions(one, other); ++axis) {
    if (one.low(axis) > other.high(axis) || one.high(axis) < other.low(axis)) return false;
  }
  return true;
}

/// 0 where they overlap, or either has a NaN.
double gap_along(Cube one, Cube other, std::size_t axis) {
  if (std::isnan(one.first(axis)) || std::isnan(other.first(axis))) return 0;
  if (one.dimensions() < other.dimensions()) std::swap(one, other);
  if (one.high(axis) <= other.low(axis)) return std::abs(other.low(axis) - one.high(axis));
  return one.low(axis) > other.high(axis) ? one.low(axis) - other.high(axis) : 0;
}

template <class Step>
double fold_gaps(Cube one, Cube other, Step step) {
  double result = 0;
  for (std::size_t axis = 0; axis < most_dimensions(one, other); ++axis)
    result = step(gap_along(one, other, axis), result);
  return result;
}

double euclidean_distance(Cube one, Cube other) {
  return std::sqrt(fold_gaps(one, other, [](double gap, double sum) { return sum + gap * gap; }));
}

double taxicab_distance(Cube one, Cube other) { return fold_gaps(one, other, std::plus()); }
double chebyshev_distance(Cube one, Cube other) { return fold_gaps(one, other, greater); }

constexpr auto functions = builtins(
    function<of_corners>("cube"), function<of_point>("cube"), function<of_number>("cube"), function<of_span>("cube"),
    function<with_number>("cube"), function<with_span>("cube"), function<subset>("cube_subset"),
    function<combined<lesser, greater>>("cube_union"), function<combined<greater, lesser>>("cube_inter"),
    function<enlarged>("cube_enlarge"), function<dimension_count>("cube_dim"), function<is_point>("cube_is_point"),
    function<low_end>("cube_ll_coord"), function<high_end>("cube_ur_coord"), function<volume>("cube_size"),
    function<coordinate>("cube_coord").as_operator("->"), function<end_in_order>("cube_coord_llur").as_operator("~>"),
    comparisons<"cube_", Cube::type_oid, Cube::type_oid, compare>(),
    function<scalar_detail::order<Cube::type_oid, compare>>("cube_cmp"),
    function<contains>("cube_contains").as_operator("@>").commuted_by("<@"),
    function<is_contained>("cube_contained").as_operator("<@").commuted_by("@>"),
    function<overlap>("cube_overlap").as_operator("&&").commuted_by("&&"),
    function<euclidean_distance>("cube_distance").as_operator("<->").commuted_by("<->"),
    function<taxicab_distance>("distance_taxicab").as_operator("<#>").commuted_by("<#>"),
    function<chebyshev_distance>("distance_chebyshev").as_operator("<=>").commuted_by("<=>"));

}  // namespace

constinit const Module function_module{.functions = functions};

}  // namespace pgwisp::cube
