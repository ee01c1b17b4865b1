// Variables, their scopes, and the names that refer to them.
#include <algorithm>

#include "sql/bind/binder.h"
#include "sql/context/statement_context.h"
#include "sql/routines/plpgsql/options.h"
#include "sql/routines/plpgsql/parse/parser.h"

namespace pgwisp::plpgsql {

int Parser::new_variable(std::string name, bound::ValueType type) {
  const Type& declared = context_.type(type.oid);
  if (declared.kind == TypeKind::pseudo && type.oid != oid::record) {
    throw SqlError(SqlState::feature_not_supported, "variable \"{}\" has pseudo-type {}", name,
                   context_.type_name(type.oid, -1));
  }
  if (type.collation == oid::none) type.collation = declared.collation;
  if (type.collation != oid::none && types_.collation != oid::none) type.collation = types_.collation;
  const bool is_row = type.oid == oid::record || context_.base_type(type.oid).kind == TypeKind::composite;
  body_.variables.push_back({.name = std::move(name),
                             .type = type,
                             .is_row = is_row,
                             .is_domain = declared.kind == TypeKind::domain,
                             .line = line()});
  return static_cast<int>(body_.variables.size()) - 1;
}

void Parser::add_name(std::string text, int variable) {
  scope_ = &body_.names.emplace_back(Name{std::move(text), variable, scope_});
}

int Parser::declare(std::string name, bound::ValueType type) {
  const int variable = new_variable(name, type);
  add_name(std::move(name), variable);
  return variable;
}

const Name* Parser::open_scope(std::string label) {
  add_name(std::move(label), -1);
  return scope_;
}

void Parser::declare_parameters() {
  const auto require_storable = [&](Oid type, std::string_view verb) {
    if (context_.type(type).kind != TypeKind::pseudo || type == oid::record) return;
    throw SqlError(SqlState::feature_not_supported, "PL/pgSQL functions cannot {} type {}", verb,
                   context_.type_name(type, -1));
  };
  for (const catalog::RoutineParameter& parameter : routine_.parameters) {
    const Oid type = parameter.is_input() ? types_.inputs[body_.inputs.size()]
                                          : actual_type(parameter.type, routine_, types_.inputs, context_);
    require_storable(type, "accept");
    const std::string number = fmt::format("${}", body_.variables.size() + 1);
    const int variable = new_variable(parameter.name.empty() ? number : parameter.name, {type});
    add_name(number, variable);
    if (parameter.is_input()) body_.inputs.push_back(variable);
    if (parameter.is_output()) body_.outputs.push_back(variable);
    if (parameter.name.empty()) continue;
    if (const std::string_view name = parameter.name; find_variable(body_, scope_, {&name, 1}).variable >= 0)
      throw SqlError(SqlState::invalid_function_definition, "parameter name \"{}\" used more than once", name);
    add_name(parameter.name, variable);
  }
  if (types_.result != oid::void_type) require_storable(types_.result, "return");
  if (body_.outputs.empty() && is_polymorphic(routine_.result)) declare("$0", {types_.result});
}

void Parser::declare_trigger_variables() {
  if (!routine_.parameters.empty()) {
    throw SqlError(SqlState::invalid_function_definition, "trigger functions cannot have declared arguments")
        .hint("Read the trigger's arguments from TG_NARGS and TG_ARGV.");
  }
  static constexpr std::pair<std::string_view, Oid> variables[trigger_variable::count] = {
      {"new", oid::record},           {"old", oid::record},      {"tg_name", oid::name},
      {"tg_when", oid::text},         {"tg_level", oid::text},   {"tg_op", oid::text},
      {"tg_relid", oid::oid},         {"tg_relname", oid::name}, {"tg_table_name", oid::name},
      {"tg_table_schema", oid::name}, {"tg_nargs", oid::int4},   {"tg_argv", oid::text_array}};
  for (const auto& [name, type] : variables) declare(std::string(name), {type});
}

/// They are passed as its inputs.
void Parser::declare_event_trigger_variables() {
  if (!routine_.parameters.empty())
    throw SqlError(SqlState::invalid_function_definition, "event trigger functions cannot have declared arguments");
  for (const char* name : {"tg_event", "tg_tag"}) body_.inputs.push_back(declare(name, {oid::text}));
}

void Parser::check_new_name(const Token& name) {
  for (const Name* other = scope_; other->variable >= 0; other = other->previous) {
    if (other->text != name.text) continue;
    throw SqlError(SqlState::syntax_error, "duplicate declaration at or near \"{}\"", name.text).at(name.start);
  }
  const std::string_view text = name.text;
  if (checks_ != Checks::creation || find_variable(body_, scope_, {&text, 1}).variable < 0) return;
  report_check(
      "shadowed_variables",
      SqlError(SqlState::duplicate_alias, "variable \"{}\" shadows a previously defined variable", text).at(name.start),
      context_);
}

std::vector<std::string_view> Parser::peek_names() const {
  constexpr std::size_t most_names = 4;
  std::vector<std::string_view> names;
  if (tokens_.peek().is_name()) names.emplace_back(tokens_.peek().text);
  while (!names.empty() && names.size() < most_names && tokens_.peek(2 * names.size() - 1).is(".")) {
    const Token& part = tokens_.peek(2 * names.size());
    if (part.kind != Token::word && part.kind != Token::quoted_name) break;
    names.emplace_back(part.text);
  }
  return names;
}

std::optional<Target> Parser::take_target() {
  const std::vector<std::string_view> names = peek_names();
  const NameMatch match = names.empty() ? NameMatch() : find_variable(body_, scope_, names);
  if (match.variable < 0) return std::nullopt;
  const bool has_field = names.size() > match.length;
  tokens_.go_back_to(tokens_.position() + 2 * (match.length + (has_field ? 1 : 0)) - 1);
  return Target{match.variable, has_field ? std::string(names[match.length]) : ""};
}

void Parser::require_assignable(int variable, int location) const {
  const Variable& declared = body_.variables[variable];
  if (!declared.is_constant) return;
  throw SqlError(SqlState::error_in_assignment, "variable \"{}\" is declared CONSTANT", declared.name).at(location);
}

Target Parser::read_target() {
  const int location = tokens_.peek().start;
  if (std::optional<Target> target = take_target()) {
    require_assignable(target->variable, location);
    return std::move(*target);
  }
  std::string dotted;
  for (const std::string_view name : peek_names()) dotted.append(dotted.empty() ? "" : ".").append(name);
  if (dotted.empty()) throw tokens_.unexpected();
  throw SqlError(SqlState::syntax_error, "\"{}\" is not a known variable", dotted).at(location);
}

Targets Parser::read_targets() {
  Targets targets;
  do {
    const int location = tokens_.peek().start;
    const Target& target = targets.list.emplace_back(read_target());
    const Variable& variable = body_.variables[target.variable];
    targets.is_row = variable.is_row && target.field.empty();
    if (targets.is_row && (targets.list.size() > 1 || tokens_.peek().is(",")))
      throw SqlError(SqlState::syntax_error, "\"{}\" is not a scalar variable", variable.name).at(location);
  } while (tokens_.take_if(","));
  return targets;
}

int Parser::read_cursor_variable() {
  const Token& first = tokens_.peek();
  const std::optional<Target> target = take_target();
  if (!target) read_target();
  const Variable& variable = body_.variables[target->variable];
  if (variable.is_row || tokens_.peek().is("["))
    throw SqlError(SqlState::datatype_mismatch, "cursor variable must be a simple variable").at(first.start);
  if (variable.type.oid != oid::refcursor) {
    throw SqlError(SqlState::datatype_mismatch, "variable \"{}\" must be of type cursor or refcursor", variable.name)
        .at(first.start);
  }
  return target->variable;
}

}  // namespace pgwisp::plpgsql
