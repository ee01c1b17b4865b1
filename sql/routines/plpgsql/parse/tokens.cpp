#include "sql/routines/plpgsql/parse/tokens.h"

#include <algorithm>

#include "base/ascii.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/text/quoting.h"

namespace pgwisp::plpgsql {
namespace {

constexpr std::string_view reserved_words[] = {
    "all", "begin", "by",   "case", "declare", "else", "end",    "execute", "for", "foreach", "from", "if",
    "in",  "into",  "loop", "not",  "null",    "or",   "strict", "then",    "to",  "using",   "when", "while"};
constexpr std::string_view double_symbols[] = {":=", "::", "..", "<<", ">>", "=>"};

bool starts_word(char c) { return ascii::is_letter(c) || c == '_' || (c & 0x80) != 0; }
bool continues_tag(char c) { return starts_word(c) || ascii::is_digit(c); }
bool continues_word(char c) { return continues_tag(c) || c == '$'; }

class Scanner {
 public:
  explicit Scanner(std::string_view source) : source_(source) {}

  Token next() {
    skip_blanks();
    line_ += static_cast<int>(std::count(source_.begin() + start_, source_.begin() + at_, '\n'));
    start_ = at_;
    Token token{.kind = scan(), .start = static_cast<int>(start_), .end = static_cast<int>(at_), .line = line_};
    const std::string_view text = source_.substr(start_, at_ - start_);
    if (token.kind == Token::word) {
      token.text = ascii::to_lower(utf8::truncate(text, max_name_size));
    } else if (token.kind == Token::quoted_name) {
      token.text = utf8::truncate(unquoted(text), max_name_size);
    } else if (token.kind != Token::string) {
      token.text = text;
    }
    return token;
  }

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0'; }
  bool sees(std::string_view text) const { return source_.substr(at_).starts_with(text); }
  void skip_while(bool (*test)(char)) {
    while (test(peek())) ++at_;
  }

  static SqlError malformed(std::string_view what, std::size_t where) {
    return SqlError(SqlState::syntax_error, "{}", what).at(static_cast<int>(where));
  }

  std::string unquoted(std::string_view text) const {
    std::string name;
    for (std::size_t index = 1; index + 1 < text.size(); index += text[index] == '"' ? 2 : 1) name += text[index];
    if (name.empty()) throw malformed("zero-length delimited identifier", start_);
    return name;
  }

  void skip_blanks() {
    for (skip_while(ascii::is_space); sees("--") || sees("/*"); skip_while(ascii::is_space)) {
      if (sees("--")) {
        at_ = std::min(source_.find_first_of("\r\n", at_), source_.size());
        continue;
      }
      const std::size_t opening = at_;
      int depth = 0;
      do {
        if (at_ >= source_.size()) throw malformed("unterminated /* comment", opening);
        const int change = static_cast<int>(sees("/*")) - static_cast<int>(sees("*/"));
        depth += change;
        at_ += change != 0 ? 2 : 1;
      } while (depth > 0);
    }
  }

  /// A string goes on in the next one if only blanks with a line break lie between them.
  bool skip_to_continuation() {
    const std::size_t end = at_;
    for (skip_while(ascii::is_space); sees("--"); skip_while(ascii::is_space)) {
      at_ = std::min(source_.find('\n', at_), source_.size());
    }
    if (peek() == '\'' && source_.substr(end, at_ - end).find('\n') != std::string_view::npos) return true;
    at_ = end;
    return false;
  }

  void skip_quoted(bool has_escapes) {
    const char quote = peek();
    do {
      for (++at_; peek() != quote; at_ += has_escapes && peek() == '\\' ? 2 : 1) {
        if (at_ < source_.size()) continue;
        throw malformed(quote == '"' ? "unterminated quoted identifier" : "unterminated quoted string", start_);
      }
      ++at_;
    } while (peek() == quote || (quote == '\'' && skip_to_continuation()));
  }

  Token::Kind scan_dollar() {
    if (++at_; ascii::is_digit(peek())) {
      skip_while(ascii::is_digit);
      return Token::parameter;
    }
    skip_while(continues_tag);
    if (peek() != '$') {
      at_ = start_ + 1;
      return Token::symbol;
    }
    const std::string_view tag = source_.substr(start_, ++at_ - start_);
    const std::size_t closing = source_.find(tag, at_);
    if (closing == std::string_view::npos) throw malformed("unterminated dollar-quoted string", start_);
    at_ = closing + tag.size();
    return Token::string;
  }

  void skip_number() {
    skip_while(ascii::is_digit);
    if (peek() == '.' && peek(1) != '.') ++at_;
    skip_while(ascii::is_digit);
    const std::size_t marks = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
    if (ascii::to_lower(peek()) == 'e' && ascii::is_digit(peek(marks))) at_ += marks;
    skip_while(ascii::is_digit);
  }

  Token::Kind scan() {
    if (at_ >= source_.size()) return Token::end_of_text;
    const char first = peek();
    if (first == '$') return scan_dollar();
    const bool has_escapes = ascii::to_lower(first) == 'e' && peek(1) == '\'';
    if (first == '\'' || first == '"' || has_escapes) {
      at_ += has_escapes ? 1 : 0;
      skip_quoted(has_escapes);
      return first == '"' ? Token::quoted_name : Token::string;
    }
    if (starts_word(first)) {
      skip_while(continues_word);
      return Token::word;
    }
    if (ascii::is_digit(first) || (first == '.' && ascii::is_digit(peek(1)))) {
      skip_number();
      return Token::number;
    }
    at_ += std::ranges::count(double_symbols, source_.substr(at_, 2)) > 0 ? 2 : 1;
    return Token::symbol;
  }

  std::string_view source_;
  std::size_t start_ = 0;
  std::size_t at_ = 0;
  int line_ = 1;
};

}  // namespace

bool Token::is_name() const {
  return kind == quoted_name || kind == parameter || (kind == word && std::ranges::count(reserved_words, text) == 0);
}

Tokens::Tokens(std::string_view source) : source_(source) {
  Scanner scanner(source);
  while (tokens_.emplace_back(scanner.next()).kind != Token::end_of_text) check_interrupts();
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
