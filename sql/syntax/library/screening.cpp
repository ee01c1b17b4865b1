#include "sql/syntax/library/screening.h"

#include <charconv>

#include "runtime/interrupts.h"
#include "sql/syntax/scanner.h"
#include "sql/syntax/versions.h"

namespace pgwisp::syntax {
namespace {

SqlError trailing_junk(std::string_view what, std::string_view text, const Token& token) {
  return SqlError(SqlState::syntax_error, "trailing junk after {} at or near \"{}\"", what,
                  text.substr(token.start, word_end(text, token.end) - token.start))
      .at(static_cast<int>(token.start));
}

std::optional<SqlError> parameter_refusal(std::string_view text, const Token& token, int version) {
  if (starts_word(byte_at(text, token.end))) return trailing_junk("parameter", text, token);
  std::int64_t number = INT64_MAX;
  std::from_chars(text.data() + token.start + 1, text.data() + token.end, number);
  if (number <= INT32_MAX || has(version, Addition::parameter_limit)) return std::nullopt;
  // Older versions let the number wrap around.
  return SqlError(SqlState::undefined_parameter, "there is no parameter ${}", static_cast<std::int32_t>(number))
      .at(static_cast<int>(token.start));
}

std::optional<SqlError> refusal_of(std::string_view text, const Token& token, int version) {
  if (token.kind == Token::parameter) return parameter_refusal(text, token, version);
  if (token.kind == Token::integer || token.kind == Token::number) {
    const Token plain = number_at(text, token.start);
    if (begins_newer_number(text, plain) && !has(version, Addition::number_forms))
      return trailing_junk("numeric literal", text, plain);
  } else if (token.kind == Token::blank) {
    const std::size_t tab = token.in(text).find('\v');
    if (tab != std::string_view::npos && !has(version, Addition::vertical_tab))
      return SqlError(SqlState::syntax_error, "syntax error at or near \"\v\"").at(static_cast<int>(token.start + tab));
  }
  return std::nullopt;
}

}  // namespace

Screening screen(std::string_view text, ParseOptions options, std::size_t max_tokens) {
  Screening found;
  std::string& copy = found.without_comments;
  Scanner scanner(text, 0, {.standard_strings = options.standard_conforming_strings});
  Token previous;
  for (Token token = scanner.next(); token.kind != Token::end_of_text; token = scanner.next()) {
    check_interrupts();
    if (!found.refusal) found.refusal = refusal_of(text, token, options.version);
    if (token.kind == Token::blank) continue;
    if (token.is_gap()) {
      if (copy.empty()) copy = text;
      copy.replace(token.start, token.end - token.start, token.end - token.start, ' ');
      continue;
    }
    // Here a comment may be all that keeps two strings from being one.
    if (!copy.empty() && previous.is_string() && token.kind == Token::string)
      text.copy(&copy[previous.end], token.start - previous.end, previous.end);
    previous = token;
    if (text[token.start] != ',' && ++found.token_count > max_tokens) break;
  }
  return found;
}

}  // namespace pgwisp::syntax
