// The outline of a body: its options, and blocks with their declarations and handlers.
#include <algorithm>

#include "base/ascii.h"
#include "catalog/transaction.h"
#include "sql/bind/binder.h"
#include "sql/context/statement_context.h"
#include "sql/routines/plpgsql/changes.h"
#include "sql/routines/plpgsql/conditions.h"
#include "sql/routines/plpgsql/parse/parser.h"
#include "types/text/quoting.h"

namespace pgwisp::plpgsql {
namespace {

std::optional<Conflict> conflict_named(std::string_view name) {
  if (name == "use_variable") return Conflict::use_variable;
  if (name == "use_column") return Conflict::use_column;
  return name == "error" ? std::optional(Conflict::error) : std::nullopt;
}

syntax::QualifiedName qualified(std::span<const std::string_view> parts) {
  const catalog::QualifiedName name = catalog::QualifiedName::from_parts(parts);
  return {name.database, name.schema, name.name};
}

/// The type of what `name%TYPE` names, where that is no variable.
bound::ValueType type_of_column(std::span<const std::string_view> names, const catalog::Transaction& catalog) {
  if (names.size() == 1) throw SqlError(SqlState::undefined_object, "variable \"{}\" does not exist", names[0]);
  const catalog::QualifiedName table = catalog::QualifiedName::from_parts(names.first(names.size() - 1));
  const catalog::Relation* relation = catalog.find_relation(table);
  if (relation == nullptr) {
    if (!table.schema.empty()) catalog.named_schema(table);
    throw SqlError(SqlState::undefined_table, "relation \"{}\" does not exist", table.text());
  }
  if (const int number = relation->find_column(names.back())) return relation->column(number).type;
  throw SqlError(SqlState::undefined_column, R"(column "{}" of relation "{}" does not exist)", names.back(),
                 relation->name);
}

/// Takes ARRAY and brackets, and returns whether there were any.
bool take_array_marks(Tokens& tokens) {
  bool is_array = tokens.take_if("array");
  for (; tokens.take_if("["); is_array = true) {
    if (tokens.peek().kind == Token::number && std::ranges::all_of(tokens.peek().text, ascii::is_digit)) tokens.take();
    tokens.expect("]");
  }
  return is_array;
}

bound::ValueType array_type_of(bound::ValueType type, StatementContext& context) {
  const Type& element = context.type(type.oid);
  if (element.is_array()) return type;
  if (element.array == oid::none) {
    throw SqlError(SqlState::undefined_object, "could not find array type for data type {}",
                   context.type_name(type.oid, -1));
  }
  type.oid = element.array;
  return type;
}

}  // namespace

std::unique_ptr<Body> parse_body(const catalog::Routine& routine, const CallTypes& types, Checks checks,
                                 StatementContext& context) {
  auto body = std::make_unique<Body>();
  Parser parser(routine, types, checks, context, *body);
  try {
    parser.read_body();
  } catch (SqlError& error) {
    if (error.fields().location < 0)
      error.add_context(
          fmt::format("compilation of PL/pgSQL function \"{}\" near line {}", routine.name, parser.line()));
    throw;
  }
  return body;
}

Parser::Parser(const catalog::Routine& routine, const CallTypes& types, Checks checks, StatementContext& context,
               Body& body)
    : routine_(routine), types_(types), checks_(checks), context_(context), body_(body), tokens_(routine.source) {}

void Parser::read_body() {
  open_scope(routine_.name);
  if (routine_.result == oid::event_trigger) {
    declare_event_trigger_variables();
  } else if (routine_.result == oid::trigger) {
    declare_trigger_variables();
  } else {
    declare_parameters();
  }
  body_.found = declare("found", {oid::boolean});
  body_.first_local = body_.found + 1;
  read_options();
  const std::size_t start = tokens_.position();
  read_label();
  if (!tokens_.peek().is("declare") && !tokens_.peek().is("begin")) throw tokens_.unexpected();
  tokens_.go_back_to(start);
  body_.block = std::move(*read_labelled());
  tokens_.take_if(";");
  if (tokens_.peek().kind != Token::end_of_text) throw tokens_.unexpected();
}

void Parser::read_options() {
  body_.conflict = *conflict_named(context_.setting("plpgsql.variable_conflict"));
  body_.prints_strict_parameters = context_.setting("plpgsql.print_strict_params") == "on";
  while (tokens_.take_if("#")) {
    const Token& value = tokens_.peek(1);
    if (tokens_.take_if("variable_conflict")) {
      const std::optional<Conflict> conflict = conflict_named(value.text);
      if (!conflict) throw tokens_.unexpected();
      body_.conflict = *conflict;
    } else if (tokens_.take_if("print_strict_params")) {
      if (!value.is("on") && !value.is("off")) throw tokens_.unexpected();
      body_.prints_strict_parameters = value.is("on");
    } else if (!tokens_.take_if("option") || !value.is("dump")) {
      throw tokens_.unexpected();
    }
    tokens_.take();
  }
}

Block Parser::read_block(std::string label) {
  Block block;
  block.label = open_scope(std::move(label));
  if (tokens_.peek().is("declare")) {
    while (!tokens_.peek().is("begin")) {
      if (!tokens_.take_if("declare")) read_declaration(block);
    }
  }
  tokens_.expect("begin");
  block.body = read_statements();
  if (tokens_.take_if("exception")) read_handlers(block);
  tokens_.expect("end");
  read_end_label(*block.label);
  close_scope(block.label);
  return block;
}

void Parser::read_declaration(Block& block) {
  if (tokens_.peek().is("<<")) throw tokens_.unexpected("block label must be placed before DECLARE, not after");
  const std::string& name = tokens_.take_name();
  check_new_name(tokens_.previous());
  if (tokens_.take_if("alias")) {
    tokens_.expect("for");
    const Token& first = tokens_.peek();
    const std::optional<Target> target = take_target();
    if (!target || !target->field.empty())
      throw SqlError(SqlState::undefined_object, "variable \"{}\" does not exist", first.text).at(first.start);
    add_name(name, target->variable);
  } else if (const Token& next = tokens_.peek(); next.is("cursor") || next.is("scroll") || next.is("no")) {
    read_cursor_declaration(block.variables.emplace_back(declare(name, {oid::refcursor})));
  } else {
    const bool is_constant = tokens_.take_if("constant");
    const int variable = block.variables.emplace_back(new_variable(name, read_type()));
    body_.variables[variable].is_constant = is_constant;
    read_variable_options(variable);
    add_name(name, variable);
  }
  tokens_.expect(";");
}

void Parser::read_variable_options(int variable) {
  Variable& declared = body_.variables[variable];
  if (tokens_.take_if("collate")) {
    const std::vector<std::string_view> names = peek_names();
    if (names.empty()) throw tokens_.unexpected();
    const Oid collation = bind_collation(qualified(names), context_);
    if (declared.type.collation == oid::none) {
      throw SqlError(SqlState::datatype_mismatch, "collations are not supported by type {}",
                     context_.type_name(declared.type.oid, -1))
          .at(tokens_.previous().start);
    }
    declared.type.collation = collation;
    tokens_.go_back_to(tokens_.position() + 2 * names.size() - 1);
  }
  const int location = tokens_.peek().start;
  declared.not_null = tokens_.take_if("not");
  if (declared.not_null) tokens_.expect("null");
  if (tokens_.take_if(":=") || tokens_.take_if("=") || tokens_.take_if("default")) {
    declared.initial_value = read_expression({";"});
  } else if (declared.not_null) {
    throw SqlError(SqlState::null_value_not_allowed,
                   "variable \"{}\" must have a default value, since it's declared NOT NULL", declared.name)
        .at(location);
  }
}

std::optional<bool> Parser::read_scroll() {
  if (!tokens_.take_if("no")) return tokens_.take_if("scroll") ? std::optional(true) : std::nullopt;
  tokens_.expect("scroll");
  return false;
}

void Parser::read_cursor_declaration(int variable) {
  Variable::Cursor cursor{.scroll = read_scroll()};
  tokens_.expect("cursor");
  const Name* label = open_scope(body_.variables[variable].name);
  if (tokens_.take_if("(")) {
    do {
      const std::string& name = tokens_.take_name();
      check_new_name(tokens_.previous());
      cursor.parameters.push_back(declare(name, read_type()));
    } while (tokens_.take_if(","));
    tokens_.expect(")");
  }
  if (!tokens_.take_if("is")) tokens_.expect("for");
  cursor.query = read_query({";"}, Sql::cursor_query);
  close_scope(label);
  body_.variables[variable].cursor = std::move(cursor);
}

/// `name%TYPE` and `table%ROWTYPE`.
std::optional<bound::ValueType> Parser::read_copied_type() {
  const std::vector<std::string_view> names = peek_names();
  if (names.empty() || !tokens_.peek(2 * names.size() - 1).is("%")) return std::nullopt;
  const std::size_t end = tokens_.position() + 2 * names.size() + 1;
  const Token& attribute = tokens_.peek(2 * names.size());
  const auto relation_named = [&](std::span<const std::string_view> parts) {
    return context_.catalog().find_relation(catalog::QualifiedName::from_parts(parts));
  };
  std::optional<bound::ValueType> type;
  if (attribute.is("rowtype")) {
    const catalog::Relation* relation = relation_named(names);
    if (relation == nullptr) throw SqlError(SqlState::undefined_table, "relation \"{}\" does not exist", names.back());
    if (relation->row_type == oid::none)
      throw SqlError(SqlState::wrong_object_type, "relation \"{}\" does not have a composite type", names.back());
    type = {relation->row_type};
  } else if (!attribute.is("type")) {
    return std::nullopt;
  } else if (const NameMatch match = find_variable(body_, scope_, names); match.length == names.size()) {
    type = body_.variables[match.variable].type;
  } else if (changes::arrays_of_copied_types.apply()) {
    type = type_of_column(names, context_.catalog());
  } else if (names.size() == 1) {
    type = find_type(quote_identifier(names[0]), context_);
  } else if (const catalog::Relation* relation = relation_named(std::span(names).first(names.size() - 1))) {
    if (const int number = relation->find_column(names.back())) type = relation->column(number).type;
  }
  if (type) tokens_.go_back_to(end);
  return type;
}

bound::ValueType Parser::read_type() {
  if (const std::optional<bound::ValueType> copied = read_copied_type()) {
    const bool is_array = changes::arrays_of_copied_types.apply() && take_array_marks(tokens_);
    return is_array ? array_type_of(*copied, context_) : *copied;
  }
  const int location = tokens_.peek().start;
  const std::string_view text =
      read_until({"collate", "not", "=", ":=", "default", ",", ")", ";"}, "data type declaration");
  try {
    return bind_type(text, context_);
  } catch (SqlError& error) {
    error.fields().location = location;
    throw;
  }
}

void Parser::read_handlers(Block& block) {
  block.state_variable = declare("sqlstate", {oid::text});
  body_.variables[block.state_variable].is_constant = true;
  body_.variables[declare("sqlerrm", {oid::text})].is_constant = true;
  do {
    tokens_.expect("when");
    Block::Handler handler;
    do {
      const std::vector<SqlState> states = read_condition();
      handler.conditions.insert(handler.conditions.end(), states.begin(), states.end());
    } while (tokens_.take_if("or"));
    tokens_.expect("then");
    handler.body = read_statements();
    block.handlers.push_back(std::move(handler));
  } while (tokens_.peek().is("when"));
}

std::vector<SqlState> Parser::read_condition() {
  const std::string& name = tokens_.take_name();
  if (name == "others") return {SqlState::successful_completion};
  return name == "sqlstate" ? std::vector{read_state_code()} : conditions_named(name);
}

SqlState Parser::read_state_code() {
  const std::size_t position = tokens_.position();
  if (const std::optional<SqlState> state = condition_with_code(read_string())) return *state;
  tokens_.go_back_to(position);
  throw tokens_.unexpected("invalid SQLSTATE code");
}

}  // namespace pgwisp::plpgsql
