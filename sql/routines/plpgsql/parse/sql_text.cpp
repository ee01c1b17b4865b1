// Finds where the SQL inside a body begins and ends.
#include <algorithm>

#include "base/arena.h"
#include "base/ascii.h"
#include "runtime/interrupts.h"
#include "sql/routines/plpgsql/parse/parser.h"

namespace pgwisp::plpgsql {
namespace {

constexpr std::string_view select_prefix = "SELECT ";

int bracket_change(const Token& token) {
  return static_cast<int>(token.is("(") || token.is("[")) - static_cast<int>(token.is(")") || token.is("]"));
}

}  // namespace

std::string_view Parser::read_until(Endings endings, std::string_view what) {
  const Token& first = tokens_.peek();
  const auto is_ending = [&](std::string_view ending) { return tokens_.peek().is(ending); };
  for (int depth = 0; depth > 0 || std::ranges::none_of(endings, is_ending); tokens_.take()) {
    const Token& token = tokens_.peek();
    depth += bracket_change(token);
    const bool is_last = token.is(";") || token.kind == Token::end_of_text;
    if (depth < 0 || (is_last && depth > 0)) throw tokens_.unexpected("mismatched parentheses");
    if (!is_last) continue;
    const std::string_view wanted = *std::prev(endings.end());
    throw SqlError(SqlState::syntax_error, "missing \"{}\" at end of {}", ascii::to_upper(wanted), what)
        .at(token.start);
  }
  if (&tokens_.peek() == &first) throw tokens_.unexpected(fmt::format("missing {}", what));
  return tokens_.text_from(first);
}

const Sql* Parser::add_sql(Sql::Kind kind, std::string text, std::string source, int offset) {
  check_interrupts();
  const Sql& sql = body_.sql.emplace_back(Sql{kind, std::move(text), std::move(source), scope_, offset});
  if (checks_ == Checks::structure) return &sql;
  try {
    syntax_of(sql);
  } catch (SqlError& error) {
    // A branch that is never taken may use what pgwisp lacks.
    if (error.state() == SqlState::feature_not_supported) return &sql;
    const int added = static_cast<int>(sql.source.size()) - static_cast<int>(sql.text.size());
    error.fields().location = offset + std::max(error.fields().location - added, 0);
    throw;
  }
  return &sql;
}

const Sql* Parser::add_expression(std::string_view text) {
  return add_sql(Sql::expression, std::string(text), std::string(select_prefix).append(text),
                 static_cast<int>(text.data() - tokens_.source().data()));
}

const Sql* Parser::read_expression(Endings endings) { return add_expression(read_until(endings, "SQL expression")); }

const Sql* Parser::read_query(Endings endings, Sql::Kind kind) {
  const int offset = tokens_.peek().start;
  const std::string text(read_until(endings, "SQL statement"));
  return add_sql(kind, text, text, offset);
}

std::vector<const Sql*> Parser::read_list(Endings endings) {
  std::vector<const Sql*> values;
  do {
    values.push_back(read_expression(endings));
  } while (tokens_.take_if(","));
  return values;
}

Command Parser::read_command(std::string_view ending, Sql::Kind kind) {
  if (!tokens_.take_if("execute")) return {read_query({ending}, kind)};
  Command command{read_expression({"using", ending}), true};
  if (tokens_.take_if("using")) command.arguments = read_list({",", ending});
  return command;
}

std::string Parser::read_string() {
  if (tokens_.peek().kind != Token::string) throw tokens_.unexpected();
  const Token& token = tokens_.take();
  Arena arena;
  const auto* literal = parse_expression(tokens_.text_from(token), arena).as<syntax::Literal>();
  if (literal == nullptr) throw SqlError(SqlState::syntax_error, "syntax error").at(token.start);
  return std::string(literal->text);
}

void Parser::read_into(RunSql& statement) {
  if (statement.into) throw tokens_.unexpected("INTO specified more than once");
  tokens_.expect("into");
  statement.is_strict = tokens_.take_if("strict");
  statement.into = read_targets();
}

RunSql Parser::read_sql_statement() {
  RunSql statement;
  const Token& first = tokens_.peek();
  const Token& created = tokens_.peek(tokens_.peek(1).is("or") ? 3 : 1);
  const bool defines_routine = first.is("create") && (created.is("function") || created.is("procedure"));
  std::string_view into;
  int brackets = 0;
  int blocks = 0;
  tokens_.take();
  while (!tokens_.peek().is(";") || brackets > 0 || blocks > 0) {
    const Token& token = tokens_.peek();
    if (token.is("into") && !first.is("import") && !tokens_.previous().is("insert") &&
        !tokens_.previous().is("merge")) {
      read_into(statement);
      into = tokens_.text_from(token);
      continue;
    }
    brackets = std::max(brackets + bracket_change(tokens_.take()), 0);
    if (!defines_routine || brackets > 0) continue;
    blocks = std::max(
        blocks + static_cast<int>(token.is("begin") || token.is("case")) - static_cast<int>(token.is("end")), 0);
  }
  const std::string_view written = tokens_.text_from(first);
  std::string text(written);
  if (!into.empty()) text.replace(into.data() - written.data(), into.size(), into.size(), ' ');
  text.resize(ascii::trim(text).size());
  statement.command.sql = add_sql(Sql::statement, text, text, first.start);
  return statement;
}

RunSql Parser::read_perform() {
  const int offset = tokens_.peek().start - static_cast<int>(select_prefix.size());
  const std::string text =
      std::string(select_prefix).append(tokens_.peek().is(";") ? "" : read_until({";"}, "expression"));
  return {.command = {add_sql(Sql::statement, text, text, offset)}, .discards_rows = true};
}

RunSql Parser::read_execute() {
  RunSql statement{.command = {read_expression({"into", "using", ";"}), true}, .discards_rows = true};
  while (!tokens_.peek().is(";")) {
    if (tokens_.peek().is("into")) {
      read_into(statement);
    } else if (statement.command.arguments.empty() && tokens_.take_if("using")) {
      statement.command.arguments = read_list({",", "into", ";"});
    } else {
      throw tokens_.unexpected();
    }
  }
  return statement;
}

Assign Parser::read_assignment() {
  const Token& first = tokens_.peek();
  Assign assign{read_target()};
  std::string source(select_prefix);
  const bool is_partial = tokens_.peek().is("[") || tokens_.peek().is(".");
  if (is_partial) {
    source.append("(").append(tokens_.text_from(first)).append(")");
    source.append(read_until({"=", ":="}, "assignment")).append(", ");
  }
  if (!tokens_.take_if("=")) tokens_.expect(":=");
  source += read_until({";"}, "expression");
  assign.value = add_sql(is_partial ? Sql::partial_assignment : Sql::assignment, std::string(tokens_.text_from(first)),
                         std::move(source), first.start);
  return assign;
}

}  // namespace pgwisp::plpgsql
