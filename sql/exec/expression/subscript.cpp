#include "base/sql_error.h"
#include "sql/exec/expression/container_operations.h"
#include "sql/exec/expression/operation.h"
#include "sql/exec/rows/key_order.h"
#include "sql/statement_context.h"
#include "types/containers/array.h"

namespace pgwisp::exec {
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

}  // namespace

const Operation& make_container_operation(const bound::Subscript& node, const bound::Expr& expr, Operands operands,
                                          Compiler& compiler) {
  const Type& container = compiler.context().base_type(expr.args[0]->type.oid);
  if (container.oid == oid::name && !node.assigns && !node.is_slice) {
    return make_operation(compiler, [operands](Run& run) {
      return operands.count == 2 ? subscript_name(run[operands.first], run[operands.first + 1]) : Datum::null();
    });
  }
  if (container.oid == oid::name || container.oid == oid::jsonb)
    throw not_supported("this use of a subscript").at(expr.location);
  return make_operation(
      compiler, [node, operands, type = ElementType::inside(compiler.context(), container)](Run& run) {
        return subscript_array(node, type, {&run[operands.first], operands.count}, run.scratch(operands.scratch));
      });
}

}  // namespace pgwisp::exec
