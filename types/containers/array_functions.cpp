#include <algorithm>
#include <functional>

#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "types/call_context.h"
#include "types/containers/array.h"
#include "types/define.h"
#include "types/text/strings.h"
#include "types/value_io.h"

// Measuring, building and taking apart arrays.
namespace pgwisp {
namespace {

using CompatibleArray = ArrayOf<oid::anycompatiblearray>;
using OptionalElement = std::optional<DatumOf<oid::anycompatible>>;
using IntegerArray = ArrayOf<oid::int4_array>;
using OptionalInteger = std::optional<std::int32_t>;

ElementType result_elements(CallFrame& frame) { return ElementType::inside(frame.context(), frame.result_type()); }

OptionalInteger array_ndims(AnyArray array) { return array.rank() == 0 ? OptionalInteger() : array.rank(); }
std::int32_t cardinality(AnyArray array) { return array.size(); }

template <auto Part>
OptionalInteger dimension_part(AnyArray array, std::int32_t number) {
  if (number < 1 || number > array.rank()) return std::nullopt;
  return std::invoke(Part, array.dimension(number - 1));
}

std::optional<Text> array_dims(Arena& arena, AnyArray array) {
  if (array.rank() == 0) return std::nullopt;
  std::string text;
  for (int axis = 0; axis < array.rank(); ++axis) {
    text += fmt::format("[{}:{}]", array.dimension(axis).lower, array.dimension(axis).upper());
  }
  return arena.copy(text);
}

/// The array with the frame's other argument before or after its elements.
CompatibleArray extend(CallFrame& frame, Datum array, Datum element, bool at_front) {
  if (array.is_null() || Array(array).empty()) return make_array(frame.arena(), result_elements(frame), {&element, 1});
  const Array old(array);
  if (old.rank() > 1) throw SqlError(SqlState::data_exception, "argument must be empty or one-dimensional array");
  const std::span<Datum> elements = frame.arena().make_array<Datum>(old.size() + 1);
  std::size_t next = at_front ? 1 : 0;
  for (const Datum kept : old) elements[next++] = kept;
  (at_front ? elements.front() : elements.back()) = element;
  return make_array(frame.arena(), old.element_type(), elements,
                    ArrayShape::list(elements.size(), old.dimension(0).lower));
}

CompatibleArray array_append(CallFrame& frame, std::optional<CompatibleArray>, OptionalElement) {
  return extend(frame, frame[0], frame[1], false);
}

CompatibleArray array_prepend(CallFrame& frame, OptionalElement, std::optional<CompatibleArray>) {
  return extend(frame, frame[1], frame[0], true);
}

ArrayShape concatenated_shape(const ArrayShape& left, const ArrayShape& right) {
  ArrayShape shape = left.rank >= right.rank ? left : right;
  const ArrayShape& other = left.rank >= right.rank ? right : left;
  if (shape.inner() != (left.rank == right.rank ? other.inner() : other)) {
    throw SqlError(SqlState::array_subscript_error, "cannot concatenate incompatible arrays")
        .detail("The arrays have {} and {} dimensions, whose inner ones must match.", left.rank, right.rank);
  }
  shape[0].length += left.rank == right.rank ? other[0].length : 1;
  return shape;
}

std::optional<CompatibleArray> array_cat(Arena& arena, std::optional<CompatibleArray> left,
                                         std::optional<CompatibleArray> right) {
  if (!left || !right) return left ? left : right;
  if (left->empty() || right->empty()) return left->empty() ? right : left;
  const ArrayShape shape = concatenated_shape(left->shape(), right->shape());
  ArrayBuilder builder;
  for (const Datum element : *left) builder.add(element);
  for (const Datum element : *right) builder.add(element);
  return builder.finish(arena, left->element_type(), shape);
}

AnyArray trim_array(Arena& arena, AnyArray array, std::int32_t count) {
  const std::int32_t length = array.empty() ? 0 : array.dimension(0).length;
  if (count < 0 || count > length) {
    throw SqlError(SqlState::array_subscript_error, "number of elements to trim must be between 0 and {}", length);
  }
  if (count == length) return make_array(arena, array.element_type(), {});
  const SliceBounds bounds{.upper = array.dimension(0).upper() - count};
  return array_slice(arena, array, {&bounds, 1});
}

Array checked_dimension_list(Datum value) {
  if (value.is_null())
    throw SqlError(SqlState::null_value_not_allowed, "dimension array or low bound array cannot be null");
  const Array list(value);
  if (list.rank() > 1) {
    throw SqlError(SqlState::array_subscript_error, "wrong number of array subscripts")
        .detail("The list of dimensions must itself have just one.");
  }
  if (list.has_nulls()) throw SqlError(SqlState::null_value_not_allowed, "dimension values cannot be null");
  return list;
}

template <class... LowerBounds>
AnyArray array_fill(CallFrame& frame, std::optional<DatumOf<oid::anyelement>>, std::optional<IntegerArray>,
                    LowerBounds...) {
  ArrayShape shape;
  for (const Datum length : checked_dimension_list(frame[1])) shape.push_back({SqlValue<std::int32_t>::from(length)});
  if constexpr (sizeof...(LowerBounds) > 0) {
    const Array lower_bounds = checked_dimension_list(frame[2]);
    if (lower_bounds.size() != static_cast<std::size_t>(shape.rank)) {
      throw SqlError(SqlState::array_subscript_error, "wrong number of array subscripts")
          .detail("There must be one lower bound for each dimension.");
    }
    for (int axis = 0; axis < shape.rank; ++axis) shape[axis].lower = lower_bounds[axis].integer();
  }
  check_value_size(shape.checked_size() * (sizeof(std::int64_t) + frame[0].borrowed_size()));
  const std::span<Datum> elements = frame.arena().make_array<Datum>(shape.checked_size());
  std::ranges::fill(elements, frame[0]);
  return make_array(frame.arena(), result_elements(frame), elements, shape);
}

Text array_to_string_with_nulls(CallFrame& frame, AnyArray array, Text delimiter, std::optional<Text> null_text) {
  if (array.empty()) return {};
  const ValueIo elements(frame.context(), frame.arena(), array.element_type().oid);
  Buffer joined;
  std::string_view before;
  for (const Datum element : array) {
    check_interrupts();
    if (element.is_null() && !null_text) continue;
    joined.append(std::exchange(before, delimiter));
    element.is_null() ? joined.append(*null_text) : elements.output(joined, element);
  }
  return concatenate(frame.arena(), {joined.view()});
}

Text array_to_string(CallFrame& frame, AnyArray array, Text delimiter) {
  return array_to_string_with_nulls(frame, array, delimiter, std::nullopt);
}

struct Elements {
  Array array;
  std::size_t position = 0;

  std::optional<DatumOf<oid::anyelement>> next(Arena&) {
    if (position == array.size()) return std::nullopt;
    return {{array[position++]}};
  }
};

Elements unnest(AnyArray array) { return {array}; }

struct Subscripts {
  Dimension rest;
  bool reversed;

  OptionalInteger next(Arena&) {
    if (rest.length == 0) return std::nullopt;
    --rest.length;
    return reversed ? rest.lower + rest.length : rest.lower++;
  }
};

template <class... Reversed>
Subscripts generate_subscripts(AnyArray array, std::int32_t number, Reversed... reversed) {
  return {number >= 1 && number <= array.rank() ? array.dimension(number - 1) : Dimension(), (reversed || ...)};
}

template <Oid Argument>
struct ArrayAggregate {
  ArrayBuilder builder;

  void add(CallFrame& frame, std::optional<DatumOf<Argument>>) {
    Argument == oid::anyarray ? builder.add_array(frame[0]) : builder.add(frame[0]);
  }
  std::optional<AnyArray> result(CallFrame& frame) const {
    if (builder.size() == 0) return std::nullopt;
    return builder.finish(frame.arena(), result_elements(frame));
  }
};

constexpr auto functions = builtins(
    function<array_ndims>("array_ndims"), function<cardinality>("cardinality"), function<array_dims>("array_dims"),
    function<dimension_part<&Dimension::length>>("array_length"),
    function<dimension_part<&Dimension::lower>>("array_lower"),
    function<dimension_part<&Dimension::upper>>("array_upper"),
    function<array_append>("array_append").as_operator("||").known_as(Intrinsic::array_append),
    function<array_prepend>("array_prepend").as_operator("||"), function<array_cat>("array_cat").as_operator("||"),
    function<trim_array>("trim_array"), function<array_fill<>>("array_fill"),
    function<array_fill<std::optional<IntegerArray>>>("array_fill"),
    function<array_to_string>("array_to_string").stable(),
    function<array_to_string_with_nulls>("array_to_string").stable(),
    set_function<unnest>("unnest").known_as(Intrinsic::unnest),
    set_function<generate_subscripts<>>("generate_subscripts"),
    set_function<generate_subscripts<bool>>("generate_subscripts"),
    aggregate<ArrayAggregate<oid::anynonarray>>("array_agg"), aggregate<ArrayAggregate<oid::anyarray>>("array_agg"));

}  // namespace

extern constinit const Module array_function_module{.functions = functions};

}  // namespace pgwisp
