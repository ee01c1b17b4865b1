#include "sql/syntax/versions.h"

#include <algorithm>

#include "runtime/interrupts.h"
#include "sql/syntax/scanner.h"

namespace pgwisp::syntax {
namespace {

struct VersionRow {
  int since;
  Addition addition;
  /// How it is written, with `^` before the token at which an older grammar stops. `_` stands for any token, `!word`
  /// for any other than that, `()` for a pair of brackets with all between, and `;` also for the end of the text.
  /// For `keywords` these are the keywords, and for `error_position` a part of the message.
  std::string_view words;
};

constexpr VersionRow version_rows[] = {
    {16, Addition::keywords,
     "absent format indent json json_array json_arrayagg json_object json_objectagg keys scalar system_user"},
    {16, Addition::before_error, "as _ ^no indent"},
    {16, Addition::number_forms, ""},
    {16, Addition::unnamed_subquery, ""},
    {16, Addition::column_storage, "_ _ ^storage"},
    {16, Addition::default_storage, "set storage ^default"},
    {16, Addition::unnamed_reindex, "^;"},
    {16, Addition::in_role_grant, "with ^!admin"},
    {16, Addition::in_role_grant, "with admin ^!option"},
    {16, Addition::in_role_grant, "with admin option ^,"},
    {16, Addition::in_role_grant, "revoke !admin ^option for"},
    {16, Addition::in_statistics, "create statistics ^on"},
    {16, Addition::in_statistics, "create statistics ^("},

    {17, Addition::keywords,
     "conditional empty error json_exists json_query json_scalar json_serialize json_table json_value keep "
     "merge_action nested omit path plan quotes source string target unconditional"},
    {17, Addition::before_error, "when not matched ^by"},
    {17, Addition::vertical_tab, ""},
    {17, Addition::at_local, "at ^local"},
    {17, Addition::json_parse, ""},
    {17, Addition::merge_returning, "^returning"},
    {17, Addition::domain_not_null, "^not null"},
    {17, Addition::at_refusal, "drop ^value"},
    {17, Addition::set_expression, "set ^expression as"},
    {17, Addition::default_statistics, "set statistics ^default"},
    {17, Addition::default_access_method, "set access method ^default"},
    {17, Addition::in_cluster, "cluster () ^;"},
    {17, Addition::in_copy_options, "force null ^*"},
    {17, Addition::in_copy_options, "force not null ^*"},
    {17, Addition::in_copy_options, "!. ^default"},
    {17, Addition::in_statistics, "set statistics ^default"},

    {18, Addition::keywords, "enforced objects period virtual"},
    {18, Addition::before_error, "on ^large objects"},
    {18, Addition::before_error, "returning ^with"},
    {18, Addition::before_error, "^without overlaps"},
    {18, Addition::at_refusal, "by default as () ^!stored"},
    {18, Addition::parameter_limit, ""},
    {18, Addition::no_recheck, "operator ^class"},
    {18, Addition::no_recheck, "operator ^family"},
    {18, Addition::error_position, "WITH TIES cannot be specified"},
    {18, Addition::error_position, "SKIP LOCKED and WITH TIES"},
    {18, Addition::error_position, "multiple limit options"},
    {18, Addition::error_position, "TABLE functions"},
    {18, Addition::error_position, "on recursive views"},
    {18, Addition::error_position, "CONSTRAINT TRIGGER is not supported"},
    {18, Addition::error_position, "aggregates cannot have output arguments"},
    {18, Addition::error_position, "constraints cannot be marked"},
    {18, Addition::limit_position, "limit ^_"},
    {18, Addition::limit_position, "offset ^_"},
    {18, Addition::limit_position, "fetch _ ^_"},
    {18, Addition::returning_aliases, "returning ^with"},
    {18, Addition::virtual_column, "as () ^_"},
    {18, Addition::table_not_null, "^not null"},
    {18, Addition::not_null_no_inherit, "null ^no inherit"},
    {18, Addition::without_overlaps, "^without overlaps"},
    {18, Addition::inherit_constraint, "alter constraint _ ^inherit"},
    {18, Addition::in_vacuum, "!. ^only"},
    {18, Addition::in_vacuum, "^*"},
};

std::string_view take_word(std::string_view& words) {
  const std::string_view word = words.substr(0, words.find(' '));
  words.remove_prefix(std::min(word.size() + 1, words.size()));
  return word;
}

/// Moves past the bracket that closes one which has been taken.
void skip_brackets(Scanner& scanner, std::string_view text) {
  for (int depth = 1; depth > 0;) {
    check_interrupts();
    const Token token = scanner.next_significant();
    if (token.kind == Token::end_of_text) return;
    depth += static_cast<int>(token.in(text) == "(") - static_cast<int>(token.in(text) == ")");
  }
}

bool fits(std::string_view written, std::string_view word) {
  if (word.starts_with('!')) return !fits(written, word.substr(1));
  return word == "_" || (word == ";" && written.empty()) || ascii::equal_ignoring_case(written, word);
}

/// The offset of the marked token, if the words come next.
std::optional<std::size_t> match_words(std::string_view words, Scanner scanner, std::string_view text) {
  std::optional<std::size_t> marked;
  while (!words.empty()) {
    std::string_view word = take_word(words);
    const Token token = scanner.next_significant();
    if (word.starts_with('^')) {
      word.remove_prefix(1);
      marked = token.start;
    }
    if (!fits(token.in(text), word == "()" ? "(" : word)) return std::nullopt;
    if (word == "()") skip_brackets(scanner, text);
  }
  return marked;
}

bool is_among(std::string_view written, std::string_view words) {
  while (!words.empty()) {
    if (ascii::equal_ignoring_case(written, take_word(words))) return true;
  }
  return false;
}

/// The outermost bracket of the query that holds an offset. The tree does not say where it is.
int query_bracket(std::string_view text, std::size_t inside) {
  struct Bracket {
    std::size_t start;
    /// The token after it.
    Token first;
  };
  std::vector<Bracket> open;
  Scanner scanner(text);
  for (Token token = scanner.next_significant(); token.start < inside && token.kind != Token::end_of_text;) {
    check_interrupts();
    const Token next = scanner.next_significant();
    if (token.in(text) == "(") open.push_back({token.start, next});
    if (token.in(text) == ")" && !open.empty()) open.pop_back();
    token = next;
  }
  while (!open.empty() && !is_among(open.back().first.in(text), "select table values with")) open.pop_back();
  if (open.empty()) return -1;

  // A bracket just before belongs to the query too, unless it is a join's.
  scanner = Scanner(text, open.back().start + 1);
  for (; open.size() > 1 && open[open.size() - 2].first.start == open.back().start; open.pop_back()) {
    skip_brackets(scanner, text);
    const Token after = Scanner(scanner).next_significant();
    if (!is_among(after.in(text), ") except fetch for intersect limit offset order union")) break;
  }
  return static_cast<int>(open.back().start);
}

}  // namespace

bool has(int version, Addition addition) {
  return std::ranges::none_of(version_rows,
                              [&](const VersionRow& row) { return row.addition == addition && row.since > version; });
}

std::vector<std::string_view> keywords_after(int version) {
  std::vector<std::string_view> keywords;
  for (const VersionRow& row : version_rows) {
    if (row.addition != Addition::keywords || row.since <= version) continue;
    for (std::string_view words = row.words; !words.empty();) keywords.push_back(take_word(words));
  }
  return keywords;
}

std::optional<SqlError> find_addition(int version, Addition addition, std::string_view text, std::size_t from,
                                      std::size_t to) {
  for (Scanner scanner(text, from);;) {
    check_interrupts();
    const Scanner here = scanner;
    const Token first = scanner.next();
    if (first.start > to) return std::nullopt;
    if (first.is_gap()) continue;
    for (const VersionRow& row : version_rows) {
      if (row.addition != addition || row.since <= version) continue;
      if (const auto offset = match_words(row.words, here, text)) return syntax_error_at(text, *offset);
    }
    if (first.kind == Token::end_of_text) return std::nullopt;
  }
}

SqlError as_in_version(int version, SqlError error, std::string_view text) {
  Diagnostic& fields = error.fields();
  if (fields.location < 0) return error;
  const auto stop = static_cast<std::size_t>(fields.location);
  if (fields.message.starts_with("syntax error")) {
    const Token token = token_at(text, stop);
    if (fits(token.in(text), "recheck") && find_addition(version, Addition::no_recheck, text, 0, stop))
      return not_supported("RECHECK in an operator class").at(fields.location);
    return find_addition(version, Addition::before_error, text.substr(0, token.end), 0, stop).value_or(error);
  }
  if (const auto moved = find_addition(version, Addition::limit_position, text, stop, stop))
    fields.location = moved->fields().location;
  for (const VersionRow& row : version_rows) {
    if (row.addition == Addition::error_position && row.since > version &&
        fields.message.find(row.words) != std::string::npos && fields.message.find('"') == std::string::npos)
      fields.location = -1;
  }
  return find_addition(version, Addition::at_refusal, text, stop, stop).value_or(error);
}

SqlError missing_alias(std::string_view text, int inside, bool is_values) {
  return SqlError(SqlState::syntax_error, "{} in FROM must have an alias", is_values ? "VALUES" : "subquery")
      .hint("Write AS and a name after the closing bracket.")
      .at(inside >= 0 ? query_bracket(text, inside) : -1);
}

SqlError syntax_error_at(std::string_view text, std::size_t offset) {
  const auto location = static_cast<int>(offset);
  if (offset >= text.size()) return SqlError(SqlState::syntax_error, "syntax error at end of input").at(location);
  return SqlError(SqlState::syntax_error, "syntax error at or near \"{}\"", token_at(text, offset).in(text))
      .at(location);
}

}  // namespace pgwisp::syntax
