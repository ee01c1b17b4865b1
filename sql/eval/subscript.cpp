#include "base/sql_error.h"
#include "sql/context/statement_context.h"
#include "sql/eval/container_operations.h"
#include "sql/eval/key_order.h"
#include "sql/eval/operation.h"
#include "types/containers/array.h"
#include "types/geometry/subscripts.h"
#include "types/json/editing.h"
#include "types/json/extraction.h"
#include "types/map_ops.h"

namespace pgwisp::eval {
namespace {

/// The operands are the array, its subscripts, and then the new value if there is one.
Datum subscript_array(const bound::Subscript& node, ElementType type, std::span<const Datum> operands, Arena& arena) {
  const std::size_t rank = node.dimensions.size();
  const Datum* subscript = &operands[1];
  if (has_null(subscript, operands.size() - 1 - static_cast<int>(node.assigns))) {
    if (node.assigns)
      throw SqlError(SqlState::null_value_not_allowed, "array subscript in assignment must not be null");
    return Datum::null();
  }
  if (operands[0].is_null() && !node.assigns) return Datum::null();

  std::array<SliceBounds, max_array_dimensions> bounds;
  std::array<std::int32_t, max_array_dimensions> positions{};
  for (std::size_t index = 0; index < rank; ++index) {
    if (node.dimensions[index].has_lower) bounds.at(index).lower = static_cast<std::int32_t>(subscript++->integer());
    if (node.dimensions[index].has_upper)
      bounds.at(index).upper = positions[index] = static_cast<std::int32_t>(subscript++->integer());
  }
  if (node.is_slice) {
    const std::span<const SliceBounds> slice(bounds.data(), rank);
    return node.assigns ? assign_slice(arena, type, operands[0], slice, operands.back())
                        : array_slice(arena, Array(operands[0]), slice);
  }
  const std::span<const std::int32_t> element(positions.data(), rank);
  return node.assigns ? assign_element(arena, type, operands[0], element, operands.back())
                      : array_element(Array(operands[0]), element);
}

/// A name is 64 bytes, counted from 0 and filled with zeros.
Datum subscript_name(Datum name, Datum position) {
  constexpr std::int64_t name_size = 64;
  if (name.is_null() || position.is_null() || position.integer() < 0 || position.integer() >= name_size)
    return Datum::null();
  const std::string_view bytes = name.bytes();
  return Datum::of_integer(
      position.integer() < std::ssize(bytes) ? static_cast<unsigned char>(bytes[position.integer()]) : 0);
}

/// The operands are as for an array. A shape has no NULL parts, so assigning NULL changes nothing.
Datum subscript_shape(Oid type, bool assigns, std::span<const Datum> operands, Arena& arena) {
  const std::size_t rank = operands.size() - (assigns ? 2 : 1);
  if (!assigns) {
    return rank > 1 || has_null(operands.data(), 2) ? Datum::null()
                                                    : geometry::part_of(type, operands[0], operands[1].integer());
  }
  if (has_null(&operands[1], rank))
    throw SqlError(SqlState::null_value_not_allowed, "array subscript in assignment must not be null");
  if (operands[0].is_null() || operands.back().is_null()) return operands[0];
  if (rank > 1) throw SqlError(SqlState::array_subscript_error, "wrong number of array subscripts");
  return geometry::with_part(arena, type, operands[0], operands[1].integer(), operands.back());
}

/// The operands are as for an array. `is_integer` says which subscripts are int4 rather than text.
Datum subscript_jsonb(const std::vector<bool>& is_integer, bool assigns, std::span<const Datum> operands,
                      Arena& arena) {
  const std::span<Datum> path = arena.make_array<Datum>(is_integer.size());
  for (std::size_t index = 0; index < path.size(); ++index) {
    const Datum step = operands[index + 1];
    if (step.is_null() && assigns)
      throw SqlError(SqlState::null_value_not_allowed, "jsonb subscript in assignment must not be null");
    path[index] =
        is_integer[index] && !step.is_null() ? Datum::of_bytes(arena.copy(std::to_string(step.integer()))) : step;
  }
  if (!assigns) return operands[0].is_null() ? Datum::null() : jsonb_at_path(arena, Jsonb::from(operands[0]), path);
  const Jsonb document =
      operands[0].is_null() ? Jsonb::parse(arena, is_integer[0] ? "[]" : "{}") : Jsonb::from(operands[0]);
  return assign_jsonb_path(arena, document, path, operands.back().is_null() ? Jsonb() : Jsonb::from(operands.back()))
      .to_datum();
}

/// The operands are the map, the key, and then the new value if there is one.
Datum subscript_map(const MapOps& map, bool assigns, std::span<const Datum> operands, Arena& arena) {
  if (!assigns) return has_null(operands.data(), 2) ? Datum::null() : map.fetch(operands[0], operands[1].bytes());
  if (operands[1].is_null())
    throw SqlError(SqlState::null_value_not_allowed, "subscript in assignment must not be null");
  return map.assign(arena, operands[0], operands[1].bytes(), operands[2]);
}

}  // namespace

const Operation& make_container_operation(const bound::Subscript& node, const bound::Expr& expr, Operands operands,
                                          ExpressionCompiler& compiler) {
  const Type& container = compiler.context().base_type(expr.args[0]->type.oid);
  if (container.oid == oid::name && !node.assigns && !node.is_slice) {
    return make_operation(compiler, [operands](Run& run) {
      return operands.count == 2 ? subscript_name(run[operands.first], run[operands.first + 1]) : Datum::null();
    });
  }
  if (container.oid == oid::name) throw not_supported("slices of, and assignments to, a name").at(expr.location);
  if (const MapOps* map = container.ops->map) {
    return make_operation(compiler, [map, assigns = node.assigns, operands](Run& run) {
      return subscript_map(*map, assigns, {&run[operands.first], operands.count}, run.scratch(operands.scratch));
    });
  }
  if (geometry::part_type(container.oid) != oid::none) {
    return make_operation(compiler, [type = container.oid, assigns = node.assigns, operands](Run& run) {
      return subscript_shape(type, assigns, {&run[operands.first], operands.count}, run.scratch(operands.scratch));
    });
  }
  if (container.oid == oid::jsonb) {
    std::vector<bool> is_integer(node.dimensions.size());
    for (std::size_t index = 0; index < is_integer.size(); ++index)
      is_integer[index] = expr.args[index + 1]->type.oid == oid::int4;
    return make_operation(compiler, [is_integer, assigns = node.assigns, operands](Run& run) {
      return subscript_jsonb(is_integer, assigns, {&run[operands.first], operands.count},
                             run.scratch(operands.scratch));
    });
  }
  return make_operation(
      compiler, [node, operands, type = ElementType::inside(compiler.context(), container)](Run& run) {
        return subscript_array(node, type, {&run[operands.first], operands.count}, run.scratch(operands.scratch));
      });
}

}  // namespace pgwisp::eval
