#include <algorithm>

#include "base/sql_error.h"
#include "types/containers/array.h"

namespace pgwisp {
namespace {

SqlError wrong_subscript_count() { return {SqlState::array_subscript_error, "wrong number of array subscripts"}; }
SqlError out_of_range() { return {SqlState::array_subscript_error, "array subscript out of range"}; }

Dimension between(std::int64_t lower, std::int64_t upper) {
  if (upper - lower >= static_cast<std::int64_t>(max_array_size)) {
    throw SqlError(SqlState::program_limit_exceeded, "array size exceeds the maximum allowed ({})", max_array_size);
  }
  return {static_cast<std::int32_t>(upper - lower + 1), static_cast<std::int32_t>(lower)};
}

/// Calls `visit` with the storage position in `whole` of each element of `part`, which lies inside it.
template <class Visit>
void for_each_position(const ArrayShape& whole, const ArrayShape& part, Visit visit) {
  std::array<std::int32_t, max_array_dimensions> steps{};
  for (std::size_t left = part.checked_size(); left > 0; --left) {
    std::size_t position = 0;
    for (int axis = 0; axis < whole.rank; ++axis) {
      position = position * whole[axis].length + (part[axis].lower - whole[axis].lower) + steps[axis];
    }
    visit(position);
    for (int axis = whole.rank - 1; axis >= 0 && ++steps[axis] == part[axis].length; --axis) steps[axis] = 0;
  }
}

/// Overwrites `part` of an array that is not empty with `source`. One dimension grows to fit, with NULLs.
template <class Source>
Datum overwrite(Arena& arena, const Array& array, const ArrayShape& part, const Source& source) {
  const ArrayShape old_shape = array.shape();
  ArrayShape shape = old_shape;
  part.checked_size();
  for (int axis = 0; axis < shape.rank; ++axis) {
    if (part[axis].lower >= shape[axis].lower && part[axis].upper() <= shape[axis].upper()) continue;
    if (shape.rank > 1) throw out_of_range();
    shape[0] = between(std::min(part[0].lower, shape[0].lower), std::max(part[0].upper(), shape[0].upper()));
  }
  if (source.size() < part.checked_size()) throw SqlError(SqlState::array_subscript_error, "source array too small");
  const std::span<Datum> elements = arena.make_array<Datum>(shape.checked_size());
  std::ranges::fill(elements, Datum::null());
  std::size_t next = old_shape[0].lower - shape[0].lower;
  for (const Datum element : array) elements[next++] = element;
  next = 0;
  for_each_position(shape, part, [&](std::size_t position) { elements[position] = source[next++]; });
  return make_array(arena, array.element_type(), elements, shape);
}

Datum slice_into_empty(Arena& arena, ElementType type, std::span<const SliceBounds> bounds, const Array& source) {
  ArrayShape shape;
  for (const SliceBounds& bound : bounds) {
    if (!bound.lower || !bound.upper) {
      throw SqlError(SqlState::array_subscript_error, "array slice subscript must provide both boundaries")
          .detail("An empty array has no bounds that could stand in for the missing one.");
    }
    shape.push_back(between(*bound.lower, std::max<std::int64_t>(*bound.upper, std::int64_t{*bound.lower} - 2)));
  }
  const std::size_t size = shape.checked_size();
  if (source.size() < size) throw SqlError(SqlState::array_subscript_error, "source array too small");
  return make_array(arena, type, source.unpack(arena).first(size), shape);
}

}  // namespace

Datum array_element(const Array& array, std::span<const std::int32_t> subscripts) {
  if (array.empty() || subscripts.size() != static_cast<std::size_t>(array.rank())) return Datum::null();
  std::size_t position = 0;
  for (int axis = 0; axis < array.rank(); ++axis) {
    const Dimension dimension = array.dimension(axis);
    if (subscripts[axis] < dimension.lower || subscripts[axis] > dimension.upper()) return Datum::null();
    position = position * dimension.length + (subscripts[axis] - dimension.lower);
  }
  return array[position];
}

Datum array_slice(Arena& arena, const Array& array, std::span<const SliceBounds> bounds) {
  const ArrayShape whole = array.shape();
  if (array.empty() || bounds.size() > static_cast<std::size_t>(whole.rank)) {
    return make_array(arena, array.element_type(), {});
  }
  ArrayShape part = whole;
  for (int axis = 0; axis < static_cast<int>(bounds.size()); ++axis) {
    const std::int32_t lower = std::max(bounds[axis].lower.value_or(whole[axis].lower), whole[axis].lower);
    const std::int32_t upper = std::min(bounds[axis].upper.value_or(whole[axis].upper()), whole[axis].upper());
    if (lower > upper) return make_array(arena, array.element_type(), {});
    part[axis] = between(lower, upper);
  }
  const std::span<Datum> elements = arena.make_array<Datum>(part.checked_size());
  std::size_t next = 0;
  for_each_position(whole, part, [&](std::size_t position) { elements[next++] = array[position]; });
  for (int axis = 0; axis < part.rank; ++axis) part[axis].lower = 1;
  return make_array(arena, array.element_type(), elements, part);
}

Datum assign_element(Arena& arena, ElementType type, Datum array, std::span<const std::int32_t> subscripts,
                     Datum value) {
  ArrayShape part;
  for (const std::int32_t subscript : subscripts) part.push_back({1, subscript});
  const std::span<const Datum> source(&value, 1);
  if (array.is_null() || Array(array).empty()) return make_array(arena, type, source, part);
  if (part.rank != Array(array).rank()) throw wrong_subscript_count();
  return overwrite(arena, Array(array), part, source);
}

Datum assign_slice(Arena& arena, ElementType type, Datum array, std::span<const SliceBounds> bounds, Datum value) {
  if (value.is_null()) return array;
  if (array.is_null() || Array(array).empty()) return slice_into_empty(arena, type, bounds, Array(value));
  ArrayShape part = Array(array).shape();
  if (bounds.size() > static_cast<std::size_t>(part.rank)) throw wrong_subscript_count();
  for (int axis = 0; axis < static_cast<int>(bounds.size()); ++axis) {
    const std::int32_t lower = bounds[axis].lower.value_or(part[axis].lower);
    const std::int32_t upper = bounds[axis].upper.value_or(part[axis].upper());
    if (lower > upper) throw SqlError(SqlState::array_subscript_error, "upper bound cannot be less than lower bound");
    part[axis] = between(lower, upper);
  }
  return overwrite(arena, Array(array), part, Array(value));
}

}  // namespace pgwisp
