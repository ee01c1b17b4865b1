#include "sql/deparse/deparse.h"

#include "sql/deparse/printer.h"

namespace pgwisp::deparse {

std::string expression(StatementContext& context, const bound::Expr& expr, const catalog::Relation* table,
                       Style style) {
  Printer printer(context, style, {.table = table});
  printer.expression(expr, Printer::Casts::hidden);
  return printer.text().take();
}

std::string plan_expression(StatementContext& context, const bound::Expr& expr, const LeafNamer& name_leaf) {
  Printer printer(context, {}, {.name_leaf = &name_leaf});
  printer.expression(expr, Printer::Casts::shown);
  return printer.text().take();
}

std::string query(StatementContext& context, const bound::Query& query, Style style,
                  std::span<const std::string> column_names) {
  Printer printer(context, style, {.is_view = true});
  printer.query(query, column_names);
  return printer.text().take();
}

}  // namespace pgwisp::deparse
