// RAISE, ASSERT, GET DIAGNOSTICS, the statements on cursors, COMMIT and ROLLBACK.
#include <algorithm>
#include <limits>

#include "base/ascii.h"
#include "sql/routines/plpgsql/changes.h"
#include "sql/routines/plpgsql/conditions.h"
#include "sql/routines/plpgsql/parse/parser.h"

namespace pgwisp::plpgsql {
namespace {

struct ErrorField {
  /// As RAISE and as GET STACKED DIAGNOSTICS call it.
  std::string_view option;
  std::string_view item;
  std::string Diagnostic::* field;
};

constexpr ErrorField error_fields[] = {{"errcode", "returned_sqlstate", nullptr},
                                       {"message", "message_text", &Diagnostic::message},
                                       {"detail", "pg_exception_detail", &Diagnostic::detail},
                                       {"hint", "pg_exception_hint", &Diagnostic::hint},
                                       {"column", "column_name", &Diagnostic::column},
                                       {"constraint", "constraint_name", &Diagnostic::constraint},
                                       {"datatype", "pg_datatype_name", &Diagnostic::data_type},
                                       {"table", "table_name", &Diagnostic::table},
                                       {"schema", "schema_name", &Diagnostic::schema},
                                       {"", "pg_exception_context", &Diagnostic::context}};

constexpr std::pair<std::string_view, Severity> levels[] = {
    {"exception", Severity::error}, {"warning", Severity::warning}, {"notice", Severity::notice},
    {"info", Severity::info},       {"log", Severity::log},         {"debug", Severity::debug}};

const ErrorField* find_field(const Token& token, std::string_view ErrorField::* name) {
  const auto* found = std::ranges::find_if(error_fields, [&](const ErrorField& each) { return token.is(each.*name); });
  return found != std::end(error_fields) ? found : nullptr;
}

std::size_t count_placeholders(std::string_view format) {
  std::size_t count = 0;
  for (std::size_t at = format.find('%'); at != std::string_view::npos; at = format.find('%', at + 2)) {
    if (!format.substr(at).starts_with("%%")) ++count;
  }
  return count;
}

}  // namespace

Raise Parser::read_raise() {
  Raise raise{.repeats = tokens_.peek().is(";")};
  if (raise.repeats) return raise;
  for (const auto& [name, severity] : levels) {
    if (!tokens_.take_if(name)) continue;
    raise.severity = severity;
    break;
  }
  if (tokens_.peek().kind == Token::string) {
    raise.format = read_string();
    if (tokens_.take_if(",")) raise.arguments = read_list({",", "using", ";"});
    if (const std::size_t wanted = count_placeholders(*raise.format); wanted != raise.arguments.size()) {
      throw SqlError(SqlState::syntax_error, "too {} parameters specified for RAISE",
                     wanted > raise.arguments.size() ? "few" : "many");
    }
  } else if (tokens_.take_if("sqlstate")) {
    raise.condition = sql_state_code(read_state_code());
  } else if (!tokens_.peek().is("using")) {
    raise.condition = tokens_.take_name();
    if (!condition_with_code(raise.condition)) conditions_named(raise.condition);
  }
  if (tokens_.take_if("using")) read_raise_options(raise);
  return raise;
}

void Parser::read_raise_options(Raise& raise) {
  do {
    const ErrorField* option = find_field(tokens_.peek(), &ErrorField::option);
    if (option == nullptr) throw tokens_.unexpected("unrecognized RAISE statement option");
    tokens_.take();
    if (!tokens_.take_if(":=")) tokens_.expect("=");
    raise.options.push_back({ascii::to_upper(option->option), option->field, read_expression({",", ";"})});
  } while (tokens_.take_if(","));
}

Assert Parser::read_assert() {
  Assert statement{read_expression({",", ";"})};
  if (tokens_.take_if(",")) statement.message = read_expression({";"});
  return statement;
}

GetDiagnostics Parser::read_diagnostics() {
  using Item = GetDiagnostics::Item;
  GetDiagnostics statement{tokens_.take_if("stacked")};
  if (!statement.is_stacked) tokens_.take_if("current");
  tokens_.expect("diagnostics");
  do {
    const Token& first = tokens_.peek();
    Item item{read_target()};
    if (const Variable& variable = body_.variables[item.target.variable]; variable.is_row && item.target.field.empty())
      throw SqlError(SqlState::syntax_error, "\"{}\" is not a scalar variable", variable.name).at(first.start);
    if (!tokens_.take_if(":=")) tokens_.expect("=");
    const Token& name = tokens_.peek();
    if (const ErrorField* found = find_field(name, &ErrorField::item)) {
      item.kind = found->field != nullptr ? Item::error_field : Item::error_state;
      item.field = found->field;
    } else if (name.is("pg_context")) {
      item.kind = Item::call_stack;
    } else if (name.is("pg_routine_oid") && changes::routine_oid_item.apply()) {
      item.kind = Item::routine_oid;
    } else if (!name.is("row_count")) {
      throw tokens_.unexpected("unrecognized GET DIAGNOSTICS item");
    }
    const bool is_current = item.kind == Item::row_count || item.kind == Item::routine_oid;
    if (item.kind != Item::call_stack && statement.is_stacked == is_current) {
      throw SqlError(SqlState::syntax_error, "diagnostics item {} is not allowed in GET {} DIAGNOSTICS",
                     ascii::to_upper(name.text), statement.is_stacked ? "STACKED" : "CURRENT")
          .at(name.start);
    }
    tokens_.take();
    statement.items.push_back(std::move(item));
  } while (tokens_.take_if(","));
  return statement;
}

OpenCursor Parser::read_open() {
  const int variable = read_cursor_variable();
  if (body_.variables[variable].cursor) return read_cursor_arguments(variable);
  OpenCursor open{.variable = variable, .scroll = read_scroll()};
  tokens_.expect("for");
  open.query = read_command(";", Sql::cursor_query);
  return open;
}

OpenCursor Parser::read_cursor_arguments(int variable) {
  const Variable& declared = body_.variables[variable];
  const std::vector<int>& parameters = declared.cursor->parameters;
  const auto refusal = [&](const std::string& why) {
    return SqlError(SqlState::syntax_error, "cursor \"{}\" {}", declared.name, why).at(tokens_.peek().start);
  };
  OpenCursor open{variable, {declared.cursor->query}, declared.cursor->scroll};
  if (tokens_.take_if("(") == parameters.empty())
    throw refusal(parameters.empty() ? "has no arguments" : "has arguments");
  open.arguments.resize(parameters.size());
  for (std::size_t given = 0; given < parameters.size(); ++given) {
    std::size_t index = given;
    if (tokens_.peek(1).is(":=") || (tokens_.peek(1).is("=>") && changes::cursor_argument_arrows.apply())) {
      const std::string& name = tokens_.take_name();
      const auto is_named = [&](int parameter) { return body_.variables[parameter].name == name; };
      index = std::ranges::find_if(parameters, is_named) - parameters.begin();
      if (index == parameters.size()) throw refusal(fmt::format("has no argument named \"{}\"", name));
      tokens_.take();
    }
    if (open.arguments[index] != nullptr)
      throw refusal(
          fmt::format("is given its parameter \"{}\" more than once", body_.variables[parameters[index]].name));
    open.arguments[index] = read_expression({",", ")"});
    const bool is_last = given + 1 == parameters.size();
    if (!tokens_.take_if(is_last ? ")" : ","))
      throw refusal(is_last ? "is given too many arguments" : "is given too few arguments");
  }
  return open;
}

/// Returns whether the motion can pass several rows.
bool Parser::read_direction(FetchCursor& fetch) {
  using syntax::Fetch;
  Fetch& motion = fetch.motion;
  const auto is_at_cursor = [&] {
    const std::vector<std::string_view> names = peek_names();
    const int variable = names.empty() ? -1 : find_variable(body_, scope_, names).variable;
    const Token& after = tokens_.peek(2 * names.size() - 1);
    return tokens_.peek().is("from") || tokens_.peek().is("in") ||
           (variable >= 0 && (after.is("into") || after.is(";")));
  };
  if (is_at_cursor() || tokens_.take_if("next")) return false;
  const bool is_prior = tokens_.take_if("prior");
  if (is_prior || tokens_.take_if("backward")) {
    motion.direction = Fetch::backward;
  } else if (tokens_.take_if("first") || tokens_.take_if("last")) {
    motion.direction = Fetch::absolute;
    motion.count = tokens_.previous().is("first") ? 1 : -1;
    return false;
  } else if (tokens_.take_if("absolute") || tokens_.take_if("relative")) {
    motion.direction = tokens_.previous().is("absolute") ? Fetch::absolute : Fetch::relative;
    fetch.count = read_expression({"in", "from"});
    return false;
  } else {
    tokens_.take_if("forward");
  }
  if (is_prior || is_at_cursor()) return false;
  if (tokens_.take_if("all")) {
    motion.count = std::numeric_limits<std::int64_t>::max();
  } else {
    fetch.count = read_expression({"in", "from"});
  }
  return true;
}

FetchCursor Parser::read_fetch(bool only_moves) {
  const int location = tokens_.previous().start;
  FetchCursor fetch{.motion = {.only_moves = only_moves}};
  const bool passes_several = read_direction(fetch);
  if (!tokens_.take_if("from")) tokens_.take_if("in");
  fetch.variable = read_cursor_variable();
  if (only_moves) return fetch;
  tokens_.expect("into");
  fetch.targets = read_targets();
  if (passes_several)
    throw SqlError(SqlState::feature_not_supported, "FETCH statement cannot return multiple rows").at(location);
  return fetch;
}

EndTransaction Parser::read_end_transaction(bool commits) {
  if (!tokens_.take_if("and")) return {commits};
  const bool chains = !tokens_.take_if("no");
  tokens_.expect("chain");
  return {commits, chains};
}

}  // namespace pgwisp::plpgsql
