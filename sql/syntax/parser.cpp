#include "sql/syntax/parser.h"

#include <string>

#include "sql/syntax/grammar.h"
#include "sql/syntax/reader.h"

namespace pgwisp {
namespace {

using syntax::Node;

std::string_view terminated_copy(std::string_view text, Arena& arena) {
  char* copy = arena.allocate(text.size() + 1);
  copy[text.copy(copy, text.size())] = '\0';
  return {copy, text.size()};
}

/// Parses `prefix + text + suffix` and gives its one statement to `read`, which returns null to refuse it.
template <class Read>
auto& parse_fragment(std::string_view prefix, std::string_view text, std::string_view suffix, Arena& arena, Read read) {
  const std::string_view source = terminated_copy(std::string(prefix).append(text).append(suffix), arena);
  try {
    const auto tree = syntax::run_grammar(source, {});
    const Node statements = tree->root()["stmts"];
    syntax::Reader reader(source, arena);
    const bool is_alone = statements.size() == 1 && !statements.at(0)["stmt_len"];
    const auto* fragment = is_alone ? read(statements.at(0)["stmt"], reader) : nullptr;
    if (fragment == nullptr) throw SqlError(SqlState::syntax_error, "syntax error in \"{}\"", text);
    return *fragment;
  } catch (SqlError& error) {
    error.fields().location = -1;
    throw;
  }
}

bool is_query(Node node) {
  return node.is("SelectStmt") || node.is("InsertStmt") || node.is("UpdateStmt") || node.is("DeleteStmt") ||
         node.is("MergeStmt");
}

}  // namespace

syntax::Statement syntax::Reader::statement(Node node) {
  check_stack_depth();
  const std::string_view text = statement_text_;
  const int location = statement_location_;
  if (is_query(node) && !into_clause(node)) return {query(node), text, location};
  if (const auto* utility = read_utility(node, *this)) return {utility, text, location};
  if (const auto* copy = read_copy(node, *this)) return {copy, text, location};
  if (const auto* ddl = read_ddl(node, *this)) return {ddl, text, location};
  throw unsupported_node(node);
}

syntax::Statement syntax::Reader::raw_statement(Node raw) {
  const auto length = static_cast<std::size_t>(raw["stmt_len"].integer());
  statement_location_ = static_cast<int>(raw["stmt_location"].integer());
  statement_text_ = source_.substr(statement_location_, length > 0 ? length : std::string_view::npos);
  return statement(raw["stmt"]);
}

std::span<const syntax::Statement> parse(std::string_view text, Arena& arena, ParseOptions options) {
  const std::string_view source = terminated_copy(text, arena);
  const auto tree = syntax::run_grammar(source, options);
  syntax::Reader reader(source, arena);
  return reader.list(tree->root()["stmts"], [&](Node raw) { return reader.raw_statement(raw); });
}

const syntax::TypeName& parse_type_name(std::string_view text, Arena& arena) {
  // Here the grammar takes a type name and no expression; the last keyword keeps the text from having its own.
  return parse_fragment("DROP TYPE ", text, "\nCASCADE", arena, [](Node drop, syntax::Reader& reader) {
    const Node types = drop["objects"];
    const bool is_valid =
        drop["behavior"].text() == "DROP_CASCADE" && types.size() == 1 && !drop["missing_ok"] && !types.at(0)["setof"];
    return is_valid ? reader.type_name(types.at(0)) : nullptr;
  });
}

const syntax::Expr& parse_expression(std::string_view text, Arena& arena) {
  // Nothing can follow the expression in this statement.
  return parse_fragment("ALTER DOMAIN d SET DEFAULT ", text, "", arena,
                        [](Node alter, syntax::Reader& reader) { return reader.expression(alter["def"]); });
}

}  // namespace pgwisp
