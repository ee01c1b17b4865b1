#pragma once

#include "sql/eval/compiler.h"

namespace pgwisp::eval {

/// `value op ANY|ALL (array)`. `pair` is the operator's frame, with the value in its first slot. A long array
/// that `is_fixed` for the run is searched by hashing.
const Operation& make_array_compare(const bound::Expr& expr, Slot pair, Slot array, bool is_fixed,
                                    ExpressionCompiler& compiler);

}  // namespace pgwisp::eval
