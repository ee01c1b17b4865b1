#include "sql/commands/stored_expressions.h"

#include "catalog/bound/walk.h"
#include "runtime/interrupts.h"

namespace pgwisp::ddl {

bound::ExprPtr bind_over(Command& command, const syntax::Expr& expr, const Relation& table, ExpressionOptions options) {
  std::vector<bound::SourceColumn> columns;
  columns.reserve(table.columns.size());
  for (const Column& column : table.columns) columns.push_back({column.name, column.type});
  const ExpressionTable source{table.name, columns, table.row_type};
  options.tables = {&source, 1};
  return bind_expression(expr, command.context, options);
}

bound::ExprPtr column_reference(const Relation& table, int number) {
  return bound::make_expr(bound::Column{.number = number}, table.column(number).type);
}

bound::ExprList stored_values(const Relation& table) {
  bound::ExprList values(table.columns.size());
  for (int number = 1; number <= table.column_count(); ++number) {
    if (!table.column(number).dropped) values[number - 1] = column_reference(table, number);
  }
  return values;
}

std::vector<int> columns_read(const bound::ExprPtr& expr) {
  std::vector<int> numbers;
  if (!expr) return numbers;
  bound::contains(*expr, [&](const bound::Expr& node) {
    const auto* column = node.as<bound::Column>();
    if (column != nullptr && std::ranges::count(numbers, column->number) == 0) numbers.push_back(column->number);
    return false;
  });
  return numbers;
}

bool reads_column(const bound::ExprPtr& expr, int number) {
  return std::ranges::count(columns_read(expr), number) != 0;
}

bound::ExprPtr renumber_columns(const bound::ExprPtr& expr, const std::vector<int>& numbers) {
  if (!expr) return nullptr;
  check_stack_depth();
  if (const auto* column = expr->as<bound::Column>()) {
    if (column->number == bound::column_number::whole_row)
      throw SqlError(SqlState::feature_not_supported, "cannot convert whole-row table reference");
    return column->number < 0 ? expr : bound::make_expr(bound::Column{.number = numbers[column->number]}, expr->type);
  }
  bound::ExprList args = expr->args;
  for (bound::ExprPtr& operand : args) operand = renumber_columns(operand, numbers);
  return bound::with_args(*expr, std::move(args));
}

}  // namespace pgwisp::ddl
