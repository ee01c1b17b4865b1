#include <fmt/ranges.h>

#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/definitions.h"
#include "sql/deparse/names.h"
#include "sql/deparse/precedence.h"
#include "types/text/quoting.h"

namespace pgwisp::deparse {

std::string statistics_elements(StatementContext& context, const catalog::StatisticsObject& object) {
  const catalog::Relation& table = context.catalog().relation(object.table);
  std::vector<std::string> elements;
  elements.reserve(object.columns.size() + object.expressions.size());
  for (const int number : object.columns) elements.push_back(quote_identifier(table.column(number).name));
  for (const bound::ExprPtr& expr : object.expressions) {
    const std::string text = expression(context, *expr, &table, {.pretty = true});
    elements.push_back(looks_like_call(*expr) ? text : "(" + text + ")");
  }
  return fmt::format("{}", fmt::join(elements, ", "));
}

std::vector<std::string> statistics_expressions(StatementContext& context, const catalog::StatisticsObject& object) {
  const catalog::Relation& table = context.catalog().relation(object.table);
  std::vector<std::string> texts;
  texts.reserve(object.expressions.size());
  for (const bound::ExprPtr& expr : object.expressions) texts.push_back(expression(context, *expr, &table));
  return texts;
}

std::string statistics_definition(StatementContext& context, const catalog::StatisticsObject& object) {
  std::vector<std::string_view> words;
  for (const auto& [letter, word] : catalog::StatisticsObject::kind_names) {
    if (object.has_kind(letter)) words.push_back(word);
  }
  const bool are_default = words.empty() || words.size() == std::size(catalog::StatisticsObject::kind_names);
  const catalog::Transaction& catalog = context.catalog();
  return fmt::format("CREATE STATISTICS {}{} ON {} FROM {}", qualified_name(catalog, object),
                     are_default ? "" : fmt::format(" ({})", fmt::join(words, ", ")),
                     statistics_elements(context, object), object_name(catalog, catalog.relation(object.table)));
}

}  // namespace pgwisp::deparse
