#include "sql/syntax/parser.h"

#include <string>

#include "base/ascii.h"
#include "sql/syntax/library/grammar.h"
#include "sql/syntax/reader.h"
#include "sql/syntax/scanner.h"

namespace pgwisp {
namespace {

using syntax::Node;
using syntax::take;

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
    const ParseOptions options;
    const auto tree = syntax::run_grammar(source, options);
    syntax::Reader reader(source, options.version, arena);
    // The prefix makes a first statement, which has a length only if a semicolon ends it.
    const auto* raw = tree->statements().at(0).peek<pg::RawStmt>();
    const auto* fragment = raw->stmt_len == 0 ? reader.read(Node(raw->stmt), read) : nullptr;
    if (fragment == nullptr) throw SqlError(SqlState::syntax_error, "syntax error in \"{}\"", text);
    reader.finish();
    return *fragment;
  } catch (SqlError& error) {
    error.fields().location = -1;
    throw;
  }
}

const syntax::TypeName* read_dropped_type(pg::DropStmt& drop, syntax::Reader& reader) {
  const Node types = take(drop.objects);
  syntax::ignore(drop.removeType);
  if (take(drop.behavior) != pg::DROP_CASCADE || types.size() != 1 || drop.missing_ok) return nullptr;
  return reader.type_name(types.at(0));
}

const syntax::Expr* read_domain_default(pg::AlterDomainStmt& alter, syntax::Reader& reader) {
  syntax::ignore(alter.subtype, alter.typeName);
  return reader.expression(take(alter.def));
}

bool is_query(Node node) {
  return node.is<pg::SelectStmt>() || node.is<pg::InsertStmt>() || node.is<pg::UpdateStmt>() ||
         node.is<pg::DeleteStmt>() || node.is<pg::MergeStmt>();
}

std::span<const syntax::Statement> parse_source(std::string_view source, Arena& arena, ParseOptions options) {
  const auto tree = syntax::run_grammar(source, options);
  syntax::Reader reader(source, options.version, arena);
  const auto statements = reader.list(tree->statements(), [&](pg::RawStmt& raw) { return reader.raw_statement(raw); });
  reader.finish();
  return statements;
}

/// The other versions in which a text has no syntax error.
std::optional<Versions> versions_with_syntax(std::string_view source, ParseOptions options) {
  // Beyond this, parsing the text three more times would be felt.
  constexpr std::size_t longest_source = 256 << 10;
  if (source.size() > longest_source) return std::nullopt;
  const int chosen = options.version;
  std::optional<Versions> found;
  for (std::uint8_t version = oldest_version; version <= newest_version; ++version) {
    if (version == chosen) continue;
    options.version = version;
    try {
      Arena arena;
      parse_source(source, arena, options);
    } catch (const SqlError& error) {
      if (error.state() == SqlState::query_canceled || error.fields().severity != Severity::error) throw;
      if (error.state() != SqlState::feature_not_supported) continue;
    }
    found = {found ? found->since : version, version};
  }
  return found && !found->include(chosen) ? found : std::nullopt;
}

}  // namespace

syntax::Statement syntax::Reader::statement(Node node) {
  check_stack_depth();
  const std::string_view text = source_.substr(statement_start_, statement_end_ - statement_start_);
  const auto location = static_cast<int>(statement_start_);
  if (is_query(node) && !into_clause(node)) return {query(node), text, location};
  if (const auto* utility = read_utility(node, *this)) return {utility, text, location};
  if (const auto* copy = read_copy(node, *this)) return {copy, text, location};
  if (const auto* ddl = read_ddl(node, *this)) return {ddl, text, location};
  throw unsupported_node(node);
}

syntax::Statement syntax::Reader::raw_statement(pg::RawStmt& raw) {
  const auto first_token = static_cast<std::size_t>(take(raw.stmt_location));
  const auto length = static_cast<std::size_t>(take(raw.stmt_len));
  // Its text has the blanks and comments since the last semicolon.
  Scanner between(source_.substr(0, first_token), statement_end_);
  for (Token token = between.next_significant(); token.kind != Token::end_of_text; token = between.next_significant()) {
    check_interrupts();
    if (token.in(source_) == ";") statement_start_ = token.end;
  }
  statement_end_ = length > 0 ? first_token + length : source_.size();
  return statement(take(raw.stmt));
}

std::span<const syntax::Statement> parse(std::string_view text, Arena& arena, ParseOptions options) {
  const std::string_view source = terminated_copy(text, arena);
  try {
    return parse_source(source, arena, options);
  } catch (SqlError& error) {
    if (error.state() == SqlState::syntax_error) error.found_in(versions_with_syntax(source, options));
    throw;
  }
}

const syntax::TypeName& parse_type_name(std::string_view text, Arena& arena) {
  const auto invalid = [text] { return SqlError(SqlState::syntax_error, "invalid type name \"{}\"", text); };
  if (ascii::trim(text).empty()) throw invalid();
  // Here the grammar takes a type name and no expression; the last keyword keeps the text from having its own.
  const syntax::TypeName& type = parse_fragment("DROP TYPE ", text, "\nCASCADE", arena, read_dropped_type);
  if (type.is_set) throw invalid();
  return type;
}

const syntax::Expr& parse_expression(std::string_view text, Arena& arena) {
  // Nothing can follow the expression in this statement.
  return parse_fragment("ALTER DOMAIN d SET DEFAULT ", text, "", arena, read_domain_default);
}

}  // namespace pgwisp
