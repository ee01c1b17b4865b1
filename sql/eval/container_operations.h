#pragma once

#include "sql/eval/compiler.h"

/// Building arrays and records, and reading and replacing their parts.
namespace pgwisp::eval {

/// The consecutive slots of a node's operands, and where its result goes.
struct Operands {
  Slot first = 0;
  std::size_t count = 0;
  Scratch scratch = 0;
};

const Operation& make_container_operation(const bound::ArrayConstructor& node, const bound::Expr& expr,
                                          Operands operands, ExpressionCompiler& compiler);
const Operation& make_container_operation(const bound::RowConstructor& node, const bound::Expr& expr, Operands operands,
                                          ExpressionCompiler& compiler);
const Operation& make_container_operation(const bound::FieldSelect& node, const bound::Expr& expr, Operands operands,
                                          ExpressionCompiler& compiler);
const Operation& make_container_operation(const bound::FieldStore& node, const bound::Expr& expr, Operands operands,
                                          ExpressionCompiler& compiler);
const Operation& make_container_operation(const bound::Subscript& node, const bound::Expr& expr, Operands operands,
                                          ExpressionCompiler& compiler);

/// The fields of an anonymous record, in the arena. There may be fewer names than types.
std::span<const Field> make_fields(std::span<const std::string> names, std::span<const bound::ValueType> types,
                                   Arena& arena);

}  // namespace pgwisp::eval
