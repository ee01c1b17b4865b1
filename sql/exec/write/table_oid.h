#pragma once

#include "catalog/bound/expression.h"
#include "catalog/objects/relation.h"
#include "catalog/objects/virtual_columns.h"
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

/// What tests a constraint's condition on a row as it is stored.
inline bound::ExprPtr over_stored_row(const bound::ExprPtr& condition, const catalog::Relation& table) {
  return with_table_oid(catalog::with_virtual_values(condition, table), table.oid);
}

/// The same for the NOT NULL of a virtual column.
inline bound::ExprPtr virtual_not_null(const catalog::Relation& table, int column) {
  return with_table_oid(
      bound::make_expr(bound::Test{.negated = true}, {oid::boolean}, {table.column(column).default_value}), table.oid);
}

}  // namespace pgwisp
