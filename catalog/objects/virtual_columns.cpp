#include "catalog/objects/virtual_columns.h"

#include <algorithm>

#include "catalog/bound/substitute.h"
#include "catalog/objects/relation.h"

namespace pgwisp::catalog {
namespace {

bound::ExprPtr value_of_column(const Relation& table, int source, int number) {
  const Column& column = table.column(number);
  if (column.dropped) return bound::make_constant(Datum::null(), {oid::int4});
  if (!column.is_virtual) return bound::make_expr(bound::Column{0, source, number}, column.type);
  bound::ExprPtr value = bound::replace_columns(column.default_value, [&](const bound::Expr& read) {
    return bound::make_expr(bound::Column{0, source, read.as<bound::Column>()->number}, read.type);
  });
  return value->type == column.type ? value : bound::make_expr(bound::Cast{}, column.type, {value});
}

}  // namespace

bool has_virtual_columns(const Relation& table) { return std::ranges::any_of(table.columns, &Column::is_virtual); }

bound::ExprPtr with_virtual_values(const bound::ExprPtr& expr, const Relation& table) {
  if (!has_virtual_columns(table)) return expr;
  return bound::substitute(expr, [&](const bound::ExprPtr& node, int) {
    const auto* read = node->as<bound::Column>();
    if (read == nullptr || read->number < 0) return node;
    if (read->number != bound::column_number::whole_row)
      return table.column(read->number).is_virtual ? value_of_column(table, read->source, read->number) : node;
    bound::RowConstructor row;
    bound::ExprList fields;
    for (int number = 1; number <= table.column_count(); ++number) {
      row.names.push_back(table.column(number).name);
      fields.push_back(value_of_column(table, read->source, number));
    }
    return bound::make_expr(std::move(row), node->type, std::move(fields));
  });
}

}  // namespace pgwisp::catalog
