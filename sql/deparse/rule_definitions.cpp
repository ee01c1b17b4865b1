#include "sql/deparse/rule_definitions.h"

#include "catalog/objects/key_triggers.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/names.h"
#include "sql/deparse/printer.h"
#include "types/text/quoting.h"

namespace pgwisp::deparse {
namespace {

void print_rule_action(Printer& printer, const catalog::RuleAction& action) {
  if (action.query != nullptr) return printer.query(*action.query);
  printer.text().line(1) << "NOTIFY " << quote_identifier(action.channel);
  if (!action.payload.empty()) printer.text() << ", " << string_literal(action.payload);
}

}  // namespace

std::string rule_definition(StatementContext& context, const catalog::Relation& relation, const catalog::Rule& rule,
                            Style style) {
  const bound::Query around = rule_surroundings(relation);
  Printer printer(context, style, {});
  printer.surround_with(around);
  SqlText& out = printer.text();
  out << "CREATE RULE " << quote_identifier(rule.name) << " AS\n    ON "
      << keyword_of(catalog::trigger_event_of(rule.event)) << " TO "
      << (style.pretty ? object_name(context.catalog(), relation) : qualified_name(context.catalog(), relation));
  if (rule.condition != nullptr) {
    out << "\n   WHERE ";
    out.depth = SqlText::step;
    printer.expression(*rule.condition, Printer::Casts::hidden);
    out.depth = 0;
  }
  const bool has_several = rule.actions.size() > 1;
  out << (rule.is_instead ? " DO INSTEAD " : " DO ") << (rule.actions.empty() ? "NOTHING" : has_several ? "(" : "");
  for (const catalog::RuleAction& action : rule.actions) {
    print_rule_action(printer, action);
    if (has_several) out << ";\n";
  }
  out << (has_several ? ");" : ";");
  return out.take();
}

}  // namespace pgwisp::deparse
