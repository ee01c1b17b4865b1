#pragma once

#include "catalog/bound/expression.h"
#include "runtime/interrupts.h"

namespace pgwisp {

/// A check or a generation expression with a constant in place of `tableoid`, which the row being written lacks.
inline bound::ExprPtr with_table_oid(const bound::ExprPtr& expr, Oid table) {
  check_stack_depth();
  if (const auto* column = expr->as<bound::Column>();
      column != nullptr && column->number == bound::column_number::tableoid)
    return bound::make_constant(Datum::of_integer(table), expr->type);
  bound::ExprList args = expr->args;
  for (bound::ExprPtr& operand : args) operand = with_table_oid(operand, table);
  return args == expr->args ? expr : bound::with_args(*expr, std::move(args));
}

}  // namespace pgwisp
