#include "sql/routines/plpgsql/parse/tokens.h"

#include <algorithm>

#include "base/ascii.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "sql/syntax/scanner.h"
#include "types/text/quoting.h"

namespace pgwisp::plpgsql {
namespace {

constexpr std::string_view reserved_words[] = {
    "all", "begin", "by",   "case", "declare", "else", "end",    "execute", "for", "foreach", "from", "if",
    "in",  "into",  "loop", "not",  "null",    "or",   "strict", "then",    "to",  "using",   "when", "while"};
constexpr std::string_view double_symbols[] = {":=", "::", "..", "<<", ">>", "=>"};

SqlError malformed(std::string_view what, std::size_t where) {
  return SqlError(SqlState::syntax_error, "{}", what).at(static_cast<int>(where));
}

std::string_view unterminated(syntax::Token::Kind kind) {
  if (kind == syntax::Token::block_comment) return "unterminated /* comment";
  if (kind == syntax::Token::quoted_name) return "unterminated quoted identifier";
  return kind == syntax::Token::dollar_string ? "unterminated dollar-quoted string" : "unterminated quoted string";
}

Token token_of(const syntax::Token& scanned, std::string_view source, int line) {
  const std::string_view written = scanned.in(source);
  const auto made = [&](Token::Kind kind, std::string_view text) {
    return Token{kind, std::string(text), static_cast<int>(scanned.start), static_cast<int>(scanned.end), line};
  };
  switch (scanned.kind) {
    case syntax::Token::word: return made(Token::word, ascii::to_lower(utf8::truncate(written, max_name_size)));
    case syntax::Token::quoted_name:
      if (written.size() == 2) throw malformed("zero-length delimited identifier", scanned.start);
      return made(Token::quoted_name, utf8::truncate(syntax::unquoted_name(written), max_name_size));
    case syntax::Token::parameter: return made(Token::parameter, written);
    case syntax::Token::integer:
    case syntax::Token::number: return made(Token::number, written);
    case syntax::Token::end_of_text: return made(Token::end_of_text, "");
    default: return scanned.is_string() ? made(Token::string, "") : made(Token::symbol, written);
  }
}

}  // namespace

bool Token::is_name() const {
  return kind == quoted_name || kind == parameter || (kind == word && std::ranges::count(reserved_words, text) == 0);
}

Tokens::Tokens(std::string_view source) : source_(source) {
  syntax::Scanner scanner(source);
  int line = 1;
  while (tokens_.empty() || tokens_.back().kind != Token::end_of_text) {
    check_interrupts();
    syntax::Token scanned = scanner.next_significant();
    const std::size_t last_start = tokens_.empty() ? 0 : tokens_.back().start;
    const bool continues = scanned.kind == syntax::Token::continuation;
    if (scanned.is_unterminated) throw malformed(unterminated(scanned.kind), continues ? last_start : scanned.start);
    if (continues) {
      tokens_.back().end = static_cast<int>(scanned.end);
      continue;
    }
    if (std::ranges::count(double_symbols, source.substr(scanned.start, 2)) > 0)
      scanner = syntax::Scanner(source, ++scanned.end);
    line += static_cast<int>(std::count(source.begin() + last_start, source.begin() + scanned.start, '\n'));
    tokens_.push_back(token_of(scanned, source, line));
  }
}

const Token& Tokens::take() {
  if (peek().kind == Token::end_of_text) throw unexpected("unexpected end of function definition");
  return tokens_[next_++];
}

bool Tokens::take_if(std::string_view spelling) {
  const bool is_next = peek().is(spelling);
  if (is_next) ++next_;
  return is_next;
}

void Tokens::expect(std::string_view spelling) {
  if (!take_if(spelling)) throw unexpected();
}

const std::string& Tokens::take_name() {
  if (!peek().is_name()) throw unexpected();
  return take().text;
}

std::string_view Tokens::text_from(const Token& first) const {
  return source_.substr(first.start, std::max(previous().end - first.start, 0));
}

SqlError Tokens::unexpected(std::string_view what) const {
  const Token& token = peek();
  if (token.kind == Token::end_of_text)
    return SqlError(SqlState::syntax_error, "{} at end of input", what).at(token.start);
  const std::string_view written = source_.substr(token.start, token.end - token.start);
  return SqlError(SqlState::syntax_error, "{} at or near \"{}\"", what, written).at(token.start);
}

}  // namespace pgwisp::plpgsql
