#include "sql/deparse/deparse.h"

#include "catalog/bound/walk.h"
#include "catalog/objects/relation.h"
#include "sql/deparse/printer.h"

namespace pgwisp::deparse {

std::string expression(StatementContext& context, const bound::Expr& expr, const catalog::Relation* table,
                       Style style) {
  const bool has_subquery = table != nullptr && contains(expr, &bound::Expr::is<bound::Subquery>);
  const bound::Query around = has_subquery ? policy_surroundings(*table) : bound::Query();
  Printer printer(context, style, {.table = table});
  if (has_subquery) printer.surround_with(around);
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
