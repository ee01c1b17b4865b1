#pragma once

#include "sql/eval/compiler.h"

/// Casts and tests that take more than a step. Each is given its expression and the slots of its operands.
namespace pgwisp::eval {

/// A cast through text, or to a domain.
const Operation& make_value_cast(const bound::Expr& cast, Slot operand, Scratch scratch, ExpressionCompiler& compiler);
/// `conversion` reads each element in `element`.
const Operation& make_array_cast(const bound::Expr& cast, Slot operand, Slot element, Program conversion,
                                 Scratch scratch, ExpressionCompiler& compiler);
const Operation& make_row_null_test(const bound::Expr& test, Slot operand, ExpressionCompiler& compiler);
/// GREATEST or LEAST.
const Operation& make_extreme(const bound::Expr& choice, Slot operands, ExpressionCompiler& compiler);

}  // namespace pgwisp::eval
