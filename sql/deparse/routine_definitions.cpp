#include "base/arena.h"
#include "base/sql_error.h"
#include "sql/context/settings/definition.h"
#include "sql/context/statement_context.h"
#include "sql/deparse/definitions.h"
#include "sql/deparse/names.h"
#include "sql/deparse/printer.h"
#include "types/text/quoting.h"
#include "types/value_io.h"

namespace pgwisp::deparse {
namespace {

using catalog::Language;
using catalog::ParameterMode;
using catalog::Routine;
using catalog::RoutineKind;
using catalog::RoutineParameter;

std::string_view mode_word(const Routine& routine, ParameterMode mode) {
  switch (mode) {
    case ParameterMode::in: return routine.kind == RoutineKind::procedure ? "IN " : "";
    case ParameterMode::out: return "OUT ";
    case ParameterMode::in_out: return "INOUT ";
    case ParameterMode::variadic: return "VARIADIC ";
    default: return "";
  }
}

/// Either the columns of RETURNS TABLE, or all the other parameters.
std::string parameter_list(StatementContext& context, const Routine& routine, bool table_columns, bool with_defaults) {
  const bool is_ordered_set = routine.is_ordered_set;
  std::string text;
  int count = 0;
  for (const RoutineParameter& parameter : routine.parameters) {
    if ((parameter.mode == ParameterMode::table) != table_columns) continue;
    if (is_ordered_set && std::cmp_equal(count, routine.direct_arity)) {
      text += count > 0 ? " ORDER BY " : "ORDER BY ";
    } else if (count > 0) {
      text += ", ";
    }
    ++count;
    text += mode_word(routine, parameter.mode);
    if (!parameter.name.empty()) text += quote_identifier(parameter.name) + " ";
    text += type_name(context.catalog(), parameter.type);
    if (with_defaults && parameter.has_default()) text += " DEFAULT " + parameter_default(context, parameter);
  }
  // A VARIADIC parameter among the direct ones stands for the aggregated ones too.
  if (is_ordered_set && count > 0 && count == routine.direct_arity) text += " ORDER BY VARIADIC \"any\"";
  return text;
}

std::string attributes(const Routine& routine) {
  std::string text;
  if (routine.kind == RoutineKind::window) text += " WINDOW";
  if (routine.volatility == Volatility::immutable) text += " IMMUTABLE";
  if (routine.volatility == Volatility::stable) text += " STABLE";
  if (routine.parallel == 's') text += " PARALLEL SAFE";
  if (routine.parallel == 'r') text += " PARALLEL RESTRICTED";
  if (routine.strict) text += " STRICT";
  if (routine.security_definer) text += " SECURITY DEFINER";
  if (routine.leakproof) text += " LEAKPROOF";
  if (routine.cost != (routine.language == Language::internal || routine.language == Language::c ? 1 : 100))
    text += fmt::format(" COST {:g}", routine.cost);
  if (routine.rows > 0 && routine.rows != 1000) text += fmt::format(" ROWS {:g}", routine.rows);
  return text.empty() ? text : text + "\n";
}

/// A list of names, as `search_path` has, becomes a literal for each.
std::string setting_value(const catalog::Option& setting) {
  const SettingDefinition* definition = find_setting(setting.name);
  if (definition == nullptr || !definition->has(SettingDefinition::quoted)) return string_literal(setting.value);
  std::string text;
  std::string item;
  bool quoted = false;
  char previous = 0;
  for (const char character : setting.value) {
    if (character == '"') quoted = !quoted;
    if (character == ',' && !quoted) {
      text += string_literal(std::exchange(item, "")) + ", ";
    } else if (character == '"' ? quoted && previous == '"' : quoted || character != ' ') {
      item += character;
    }
    previous = character;
  }
  return text + string_literal(item);
}

std::string dollar_quoted(std::string tag, const std::string& text) {
  while (text.find(tag) != std::string::npos) tag += 'x';
  return tag + "$" + text + tag + "$";
}

}  // namespace

std::string parameter_default(StatementContext& context, const RoutineParameter& parameter) {
  if (parameter.default_value) return expression(context, *parameter.default_value);
  if (!parameter.default_text) return "";
  Arena arena;
  const Datum value = ValueIo(context, arena, parameter.type).input(*parameter.default_text);
  return expression(context, *bound::make_constant(value, {parameter.type}));
}

std::string routine_parameters(StatementContext& context, const Routine& routine, bool with_defaults) {
  return parameter_list(context, routine, false, with_defaults);
}

std::string routine_result(StatementContext& context, const Routine& routine) {
  const std::string columns = parameter_list(context, routine, true, false);
  if (!columns.empty()) return "TABLE(" + columns + ")";
  return (routine.returns_set ? "SETOF " : "") + type_name(context.catalog(), routine.result);
}

std::string routine_body(StatementContext& context, const Routine& routine) {
  Printer printer(context, {}, {.routine = &routine});
  if (routine.body_form == Routine::BodyForm::return_expression) {
    printer.text() << "RETURN ";
    printer.result_of(*routine.body.front());
    return printer.text().take();
  }
  printer.text().depth = 1;
  printer.text() << "BEGIN ATOMIC\n";
  for (const bound::QueryPtr& statement : routine.body) {
    printer.query(*statement, {}, false);
    printer.text() << ";\n";
  }
  return (printer.text() << "END").take();
}

std::string routine_definition(StatementContext& context, const Routine& routine) {
  if (routine.kind == RoutineKind::aggregate) {
    throw SqlError(SqlState::wrong_object_type, "\"{}\" is an aggregate function", routine.name);
  }
  const bool is_procedure = routine.kind == RoutineKind::procedure;
  std::string text =
      fmt::format("CREATE OR REPLACE {} {}({})\n", is_procedure ? "PROCEDURE" : "FUNCTION",
                  qualified_name(context.catalog(), routine), routine_parameters(context, routine, true));
  if (!is_procedure) text += " RETURNS " + routine_result(context, routine) + "\n";
  text += fmt::format(" LANGUAGE {}\n{}", language_name(routine.language), attributes(routine));
  for (const catalog::Option& setting : routine.settings) {
    text += " SET " + quote_identifier(setting.name) + " TO " + setting_value(setting) + "\n";
  }
  if (routine.body_form != Routine::BodyForm::string) return text + routine_body(context, routine) + "\n";
  const std::string& source = routine.is_system() ? routine.name : routine.source;
  text += routine.library.empty() ? "AS " : "AS " + string_literal(routine.library) + ", ";
  return text + dollar_quoted(is_procedure ? "$procedure" : "$function", source) + "\n";
}

}  // namespace pgwisp::deparse
