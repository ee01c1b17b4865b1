#include "sql/syntax/scanner.h"

#include <algorithm>

#include "conversion/encoding.h"

namespace pgwisp::syntax {
namespace {

/// In SJIS and its like, the second byte of a character can be a backslash or a bracket.
std::size_t character_end(std::string_view text, std::size_t at, const Dialect& dialect) {
  const bool has_ascii_trail = dialect.encoding != nullptr && !dialect.encoding->is_server_encoding();
  const bool is_lead = has_ascii_trail && dialect.encoding->complete_size(text.substr(at, 1)) == 0;
  return std::min(at + (is_lead ? 2 : 1), text.size());
}

Token word_at(std::string_view text, std::size_t start, const Dialect& dialect) {
  if (dialect.encoding == nullptr) return {Token::word, false, start, word_end(text, start)};
  std::size_t end = start;
  while (continues_word(byte_at(text, end))) end = character_end(text, end, dialect);
  return {Token::word, false, start, end};
}

/// `start` is at the quote, or at an E before it.
Token escape_string_at(std::string_view text, std::size_t start, const Dialect& dialect) {
  for (std::size_t at = text.find('\'', start) + 1; at < text.size(); at = character_end(text, at, dialect)) {
    if (text[at] == '\'' && byte_at(text, at + 1) != '\'') return {Token::escape_string, false, start, at + 1};
    if ((text[at] == '\'' || text[at] == '\\') && ++at == text.size()) break;
  }
  return {Token::escape_string, true, start, text.size()};
}

Token block_comment_at(std::string_view text, std::size_t start) {
  std::size_t at = start;
  for (int depth = 0; at + 1 < text.size();) {
    const std::string_view pair = text.substr(at, 2);
    const int change = static_cast<int>(pair == "/*") - static_cast<int>(pair == "*/");
    at += change == 0 ? 1 : 2;
    depth += change;
    if (depth == 0) return {Token::block_comment, false, start, at};
  }
  return {Token::block_comment, true, start, text.size()};
}

Token dollar_at(std::string_view text, std::size_t start) {
  std::size_t at = start + 1;
  if (ascii::is_digit(byte_at(text, at))) return {Token::parameter, false, start, digits_end(text, at)};
  while (continues_word(byte_at(text, at)) && text[at] != '$') ++at;
  if (byte_at(text, at++) != '$') return {Token::symbol, false, start, start + 1};
  const std::size_t closing = text.find(text.substr(start, at - start), at);
  if (closing == std::string_view::npos) return {Token::dollar_string, true, start, text.size()};
  return {Token::dollar_string, false, start, closing + (at - start)};
}

/// Where digits end that may each have an underscore before them.
template <class Test>
std::size_t grouped_digits_end(std::string_view text, std::size_t at, Test is_digit) {
  while (is_digit(byte_at(text, at)) || (byte_at(text, at) == '_' && is_digit(byte_at(text, at + 1)))) ++at;
  return at;
}

/// As `number_at`, but it also takes `1_000.000_1e1_0`, `0x1F`, `0o17` and `0b11`.
Token any_number_at(std::string_view text, std::size_t start) {
  const Token plain = number_at(text, start);
  if (!begins_newer_number(text, plain)) return plain;
  if (text[plain.end] != '_') {
    const auto is_hex_digit = [](char c) { return ascii::hex_value(c) >= 0; };
    return {Token::integer, false, start, grouped_digits_end(text, plain.end + 1, is_hex_digit)};
  }
  const std::size_t integer_end = grouped_digits_end(text, start, ascii::is_digit);
  std::size_t end = integer_end;
  if (byte_at(text, end) == '.' && byte_at(text, end + 1) != '.')
    end = grouped_digits_end(text, end + 1, ascii::is_digit);
  if (ascii::to_lower(byte_at(text, end)) == 'e') {
    const std::size_t digits = end + (byte_at(text, end + 1) == '+' || byte_at(text, end + 1) == '-' ? 2 : 1);
    if (ascii::is_digit(byte_at(text, digits))) end = grouped_digits_end(text, digits, ascii::is_digit);
  }
  return {end == integer_end ? Token::integer : Token::number, false, start, end};
}

bool is_line_break(char c) { return c == '\n' || c == '\r'; }

template <class Test>
Token run_at(std::string_view text, std::size_t start, Token::Kind kind, Test belongs) {
  std::size_t end = start;
  while (end < text.size() && belongs(text[end])) ++end;
  return {kind, false, start, end};
}

}  // namespace

bool begins_newer_number(std::string_view text, const Token& plain) {
  const char next = ascii::to_lower(byte_at(text, plain.end));
  return next == '_' || ((next == 'x' || next == 'o' || next == 'b') && plain.in(text) == "0");
}

Token token_at(std::string_view text, std::size_t start, const Dialect& dialect) {
  if (start >= text.size()) return {Token::end_of_text, false, text.size(), text.size()};
  const char first = text[start];
  const char second = byte_at(text, start + 1);
  if (ascii::is_space(first)) return run_at(text, start, Token::blank, ascii::is_space);
  if (second == '\'' && ascii::to_lower(first) == 'e') return escape_string_at(text, start, dialect);
  if (starts_word(first)) return word_at(text, start, dialect);
  if (ascii::is_digit(first) || (first == '.' && ascii::is_digit(second))) return any_number_at(text, start);
  if (first == '\'' && !dialect.standard_strings) return escape_string_at(text, start, dialect);
  if (first == '\'' || first == '"') return quoted_at(text, start);
  if (first == '$') return dollar_at(text, start);
  if (first == '/' && second == '*') return block_comment_at(text, start);
  if (first == '-' && second == '-')
    return run_at(text, start, Token::line_comment, [](char c) { return !is_line_break(c); });
  return {Token::symbol, false, start, start + 1};
}

std::string unquoted_name(std::string_view written) {
  std::string name;
  for (std::size_t at = 1; at + 1 < written.size(); at += written[at] == '"' ? 2 : 1) name += written[at];
  return name;
}

Token Scanner::next() {
  const bool continues = open_string_ != Token::blank && is_on_later_line_ && byte_at(text_, at_) == '\'';
  const bool has_escapes = continues && open_string_ == Token::escape_string;
  Token token = has_escapes ? escape_string_at(text_, at_, dialect_) : token_at(text_, at_, dialect_);
  at_ = token.end;
  if (token.kind == Token::string || token.kind == Token::escape_string) {
    open_string_ = token.kind;
    is_on_later_line_ = false;
  } else if (token.kind != Token::blank && token.kind != Token::line_comment) {
    open_string_ = Token::blank;
  } else if (open_string_ != Token::blank && std::ranges::any_of(token.in(text_), is_line_break)) {
    is_on_later_line_ = true;
  }
  if (continues) token.kind = Token::continuation;
  return token;
}

Token Scanner::next_significant() {
  Token token = next();
  while (token.is_gap()) token = next();
  return token;
}

}  // namespace pgwisp::syntax
