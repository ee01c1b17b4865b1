#include "sql/statements/cache/literal_scanner.h"

#include <array>
#include <cstring>
#include <limits>

#include "sql/syntax/scanner.h"

namespace pgwisp {
namespace {

constexpr std::size_t refused = std::string_view::npos;
/// Follows the kind of a string that begins with a wildcard, since no index can find such a pattern.
constexpr char wildcard_mark = '\xFC';

/// The bytes at which a literal, a comment or a quoted name may start.
constexpr auto needs_attention = [] {
  std::array<bool, 256> table{};
  for (const char c : std::string_view("0123456789.'\"$-/")) table[static_cast<unsigned char>(c)] = true;
  return table;
}();

/// Returns where the number ends. It leaves `literal.text` empty for the two integers whose type depends
/// on their sign, for those too long to add up here, and for forms such as `1_000`, so that they stay in the shape.
std::size_t read_number(std::string_view text, std::size_t start, Literal& literal) {
  constexpr std::size_t max_integer_digits = 18;
  constexpr std::int64_t int4_max = std::numeric_limits<std::int32_t>::max();
  const syntax::Token token = syntax::number_at(text, start);
  const auto runs_on = [text](std::size_t end) {
    const char next = syntax::byte_at(text, end);
    return syntax::continues_word(next) || next == '.';
  };
  if (runs_on(token.end)) {
    const std::size_t end = syntax::token_at(text, start).end;
    return runs_on(end) ? refused : end;
  }
  literal.kind = Literal::numeric;
  if (token.kind == syntax::Token::integer) {
    if (token.end - start > max_integer_digits) return token.end;
    for (const char digit : token.in(text)) literal.value = literal.value * 10 + (digit - '0');
    if (literal.value == int4_max + 1) return token.end;
    literal.kind = literal.value <= int4_max ? Literal::int4 : Literal::int8;
  }
  literal.text = token.in(text);
  return token.end;
}

/// Returns where the token that has the byte at `start` ends, and fills in `literal` if it is one.
std::size_t read_token(std::string_view text, std::size_t start, Literal& literal) {
  const char first = text[start];
  const char previous = start > 0 ? text[start - 1] : ' ';
  const bool follows_word = syntax::continues_word(previous);
  if (ascii::is_digit(first)) return follows_word ? syntax::word_end(text, start) : read_number(text, start, literal);
  if (first == '\'' || first == '"') {
    const syntax::Token token = syntax::quoted_at(text, start);
    if (token.is_unterminated) return refused;
    if (first == '"') return token.end;
    literal.kind = Literal::string;
    literal.text = token.in(text);
    return follows_word || previous == '&' ? refused : token.end;
  }
  const char next = syntax::byte_at(text, start + 1);
  if (first == '.') {
    if (!ascii::is_digit(next)) return start + 1;
    return follows_word || previous == '.' ? refused : read_number(text, start, literal);
  }
  if (first == '$') {
    if (follows_word) return syntax::word_end(text, start);
    const std::size_t end = syntax::digits_end(text, start + 1);
    return end == start + 1 || syntax::continues_word(syntax::byte_at(text, end)) ? refused : end;
  }
  if (next != '-' && next != '*') return start + 1;
  const syntax::Token token = syntax::token_at(text, start);
  return token.is_unterminated ? refused : token.end;
}

}  // namespace

bool ScannedText::scan(std::string_view text) {
  if (text.size() > max_text_size) return false;
  text_ = text;
  literals_.clear();
  if (shape_.size() < text.size()) shape_.resize(text.size());
  char* out = shape_.data();
  std::size_t copied = 0;
  const auto copy_until = [&](std::size_t end) {
    if (end > copied) std::memcpy(out, text.data() + copied, end - copied);
    out += end - copied;
  };
  for (std::size_t position = 0; position < text.size();) {
    if (!needs_attention[static_cast<unsigned char>(text[position])]) {
      ++position;
      continue;
    }
    Literal literal{.location = static_cast<int>(position)};
    const std::size_t end = read_token(text, position, literal);
    if (end == refused) return false;
    if (!literal.text.empty()) {
      copy_until(position);
      *out++ = static_cast<char>(literal.kind);
      if (literal.kind == Literal::string && (literal.text[1] == '%' || literal.text[1] == '_')) *out++ = wildcard_mark;
      copied = end;
      literals_.push_back(literal);
    }
    position = end;
  }
  copy_until(text.size());
  shape_size_ = static_cast<std::size_t>(out - shape_.data());
  return true;
}

}  // namespace pgwisp
