#include "sql/routines/plpgsql/body.h"

#include "sql/statements/compiled_statement.h"
#include "sql/syntax/syntax_query.h"

namespace pgwisp::plpgsql {

NameMatch find_variable(const Body& body, const Name* scope, std::span<const std::string_view> names) {
  // Looks from `start` back to where its block begins.
  const auto find_in_block = [&](const Name* start, std::size_t part) {
    for (const Name* name = start; name->variable >= 0; name = name->previous) {
      if (name->text == names[part] && (part + 1 == names.size() || body.variables[name->variable].is_row))
        return name->variable;
    }
    return -1;
  };
  while (scope != nullptr) {
    if (const int variable = find_in_block(scope, 0); variable >= 0) return {variable, 1};
    const Name* label = scope;
    while (label->variable >= 0) label = label->previous;
    if (names.size() > 1 && label->text == names[0]) {
      if (const int variable = find_in_block(scope, 1); variable >= 0) return {variable, 2};
    }
    scope = label->previous;
  }
  return {};
}

const syntax::Statement& syntax_of(const Sql& sql) {
  if (sql.parsed != nullptr) return sql.parsed->statements[0];
  auto parsed = std::make_shared<const ParsedText>(sql.source);
  if (parsed->statements.size() != 1) throw SqlError(SqlState::syntax_error, "syntax error in \"{}\"", sql.text);
  if (sql.kind >= Sql::expression) {
    const auto* query = parsed->statements[0].as<syntax::Query>();
    if (query == nullptr || query->as<syntax::Select>()->left != nullptr)
      throw SqlError(SqlState::syntax_error, "syntax error in the expression \"{}\"", sql.text);
  }
  sql.parsed = std::move(parsed);
  return sql.parsed->statements[0];
}

}  // namespace pgwisp::plpgsql
