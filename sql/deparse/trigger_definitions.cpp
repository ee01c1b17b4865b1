#include "sql/deparse/trigger_definitions.h"

#include <fmt/core.h>

#include "sql/context/statement_context.h"
#include "sql/deparse/names.h"
#include "sql/deparse/printer.h"
#include "types/text/quoting.h"

namespace pgwisp::deparse {
namespace {

using catalog::Relation;
using catalog::Trigger;
using catalog::TriggerEvent;

/// Column -1 comes first.
constexpr std::string_view system_columns[] = {"ctid", "xmin", "cmin", "xmax", "cmax", "tableoid"};

std::string event_list(const Relation& relation, const Trigger& trigger) {
  std::string text;
  for (const TriggerEvent event : catalog::trigger_events) {
    if (!trigger.is_on(event)) continue;
    text.append(text.empty() ? "" : " OR ").append(keyword_of(event));
    for (std::size_t index = 0; event == TriggerEvent::update && index < trigger.columns.size(); ++index)
      text.append(index == 0 ? " OF " : ", ").append(quote_identifier(relation.column(trigger.columns[index]).name));
  }
  return text;
}

/// `deferral` is the trigger's constraint, or null.
std::string definition(StatementContext& context, const Relation& relation, const Trigger& trigger,
                       const catalog::Constraint* deferral, Style style) {
  const catalog::Transaction& catalog = context.catalog();
  std::string text =
      fmt::format("CREATE {}TRIGGER {} {} {} ON {} ", deferral != nullptr ? "CONSTRAINT " : "",
                  quote_identifier(trigger.name), keyword_of(trigger.timing), event_list(relation, trigger),
                  style.pretty ? object_name(catalog, relation) : qualified_name(catalog, relation));
  if (trigger.referenced_table != oid::none)
    text += fmt::format("FROM {} ", object_name(catalog, catalog.relation(trigger.referenced_table)));
  if (deferral != nullptr) {
    text += fmt::format("{}DEFERRABLE INITIALLY {} ", deferral->deferrable ? "" : "NOT ",
                        deferral->initially_deferred ? "DEFERRED" : "IMMEDIATE");
  }
  if (!trigger.old_table.empty() || !trigger.new_table.empty()) text += "REFERENCING ";
  if (!trigger.old_table.empty()) text += fmt::format("OLD TABLE AS {} ", quote_identifier(trigger.old_table));
  if (!trigger.new_table.empty()) text += fmt::format("NEW TABLE AS {} ", quote_identifier(trigger.new_table));
  text += trigger.for_each_row ? "FOR EACH ROW " : "FOR EACH STATEMENT ";
  if (trigger.condition != nullptr)
    text += fmt::format("WHEN ({}) ", trigger_condition(context, relation, trigger, style));
  return text + trigger_action(context, trigger);
}

}  // namespace

std::string trigger_definition(StatementContext& context, const Relation& relation, const Trigger& trigger,
                               Style style) {
  return definition(context, relation, trigger, relation.find_constraint(trigger.constraint), style);
}

std::string trigger_definition(StatementContext& context, const catalog::KeyTriggerEntry& entry, Style style) {
  const catalog::Constraint deferral{.deferrable = entry.is_deferrable(),
                                     .initially_deferred = entry.is_deferrable() && entry.key->initially_deferred};
  return definition(context, context.catalog().relation(entry.table()), entry.as_trigger(), &deferral, style);
}

std::string trigger_condition(StatementContext& context, const Relation& relation, const Trigger& trigger,
                              Style style) {
  const LeafNamer name_column = [&](const bound::Expr& leaf) {
    const auto* column = leaf.as<bound::Column>();
    if (column == nullptr) return std::string();
    const std::string name = column->number > 0   ? quote_identifier(relation.column(column->number).name)
                             : column->number < 0 ? std::string(system_columns[-column->number - 1])
                                                  : "*";
    return (column->source == 0 ? "old." : "new.") + name;
  };
  Printer printer(context, style, {.name_leaf = &name_column});
  printer.expression(*trigger.condition, Printer::Casts::hidden);
  return printer.text().take();
}

std::string trigger_action(StatementContext& context, const Trigger& trigger) {
  std::string arguments;
  for (const std::string& argument : trigger.arguments) {
    arguments += arguments.empty() ? "'" : ", '";
    for (const char character : argument) arguments.append(character == '\'' ? 2 : 1, character);
    arguments += '\'';
  }
  return fmt::format("EXECUTE FUNCTION {}({})",
                     object_name(context.catalog(), context.catalog().routine(trigger.function)), arguments);
}

}  // namespace pgwisp::deparse
