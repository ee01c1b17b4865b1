#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/ascii.h"

namespace pgwisp {
class Encoding;
}

/// Where the tokens of SQL text begin and end, for all that must be known before or beside the grammar.
/// It refuses nothing, and allocates nothing.
namespace pgwisp::syntax {

/// What changes where a token ends.
struct Dialect {
  /// Of a text that is not UTF-8.
  const Encoding* encoding = nullptr;
  bool standard_strings = true;
};

struct Token {
  enum Kind : std::uint8_t {
    blank,
    line_comment,
    block_comment,
    /// Also the prefix of `B'...'`, `N'...'`, `X'...'` and `U&'...'`.
    word,
    quoted_name,
    string,
    escape_string,
    dollar_string,
    /// A further piece of the string before it; only `Scanner` tells.
    continuation,
    parameter,
    /// In any base, and perhaps with underscores.
    integer,
    /// With a point or an exponent.
    number,
    /// One character of punctuation or of an operator.
    symbol,
    end_of_text,
  };

  Kind kind = end_of_text;
  /// The text ended inside the comment or the quotes.
  bool is_unterminated = false;
  std::size_t start = 0;
  std::size_t end = 0;

  std::string_view in(std::string_view text) const { return {text.data() + start, end - start}; }
  /// Whether it only parts other tokens.
  bool is_gap() const { return kind <= block_comment && !is_unterminated; }
  bool is_string() const { return kind >= string && kind <= continuation; }
};

constexpr bool starts_word(char c) { return ascii::is_letter(c) || c == '_' || (c & 0x80) != 0; }

inline bool continues_word(char c) {
  static constexpr auto table = [] {
    std::array<bool, 256> made{};
    for (std::size_t byte = 0; byte < made.size(); ++byte) {
      const auto character = static_cast<char>(byte);
      made[byte] = starts_word(character) || ascii::is_digit(character) || character == '$';
    }
    return made;
  }();
  return table[static_cast<unsigned char>(c)];
}

/// The byte at a place, or NUL past the end.
inline char byte_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\0'; }

/// Where the characters that a word may have end.
inline std::size_t word_end(std::string_view text, std::size_t at) {
  while (at < text.size() && continues_word(text[at])) ++at;
  return at;
}

inline std::size_t digits_end(std::string_view text, std::size_t at) {
  while (at < text.size() && ascii::is_digit(text[at])) ++at;
  return at;
}

/// The plain decimal number at a digit, or at a point before one. Of `1..2` it takes the 1.
[[gnu::always_inline]] inline Token number_at(std::string_view text, std::size_t start) {
  const std::size_t integer_end = digits_end(text, start);
  std::size_t end = integer_end;
  if (byte_at(text, end) == '.' && byte_at(text, end + 1) != '.') end = digits_end(text, end + 1);
  if (byte_at(text, end) == 'e' || byte_at(text, end) == 'E') {
    const std::size_t digits = end + (byte_at(text, end + 1) == '+' || byte_at(text, end + 1) == '-' ? 2 : 1);
    if (ascii::is_digit(byte_at(text, digits))) end = digits_end(text, digits);
  }
  return {end == integer_end ? Token::integer : Token::number, false, start, end};
}

/// Whether what `number_at` took is only the start of `1_000`, `0x1F`, `0o17` or `0b11`.
bool begins_newer_number(std::string_view text, const Token& plain);

/// The token at a single or a double quote, inside which a backslash means nothing.
[[gnu::always_inline]] inline Token quoted_at(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const Token::Kind kind = quote == '"' ? Token::quoted_name : Token::string;
  std::size_t end = start;
  do {
    end = text.find(quote, end + 1);
    if (end == std::string_view::npos) return {kind, true, start, text.size()};
  } while (byte_at(text, ++end) == quote);
  return {kind, false, start, end};
}

/// The token that begins at `start`, whatever it is.
Token token_at(std::string_view text, std::size_t start, const Dialect& dialect = {});

/// What a whole `quoted_name` stands for.
std::string unquoted_name(std::string_view written);

/// Gives a text's tokens in turn, and `end_of_text` ever after.
class Scanner {
 public:
  explicit Scanner(std::string_view text, std::size_t start = 0, Dialect dialect = {})
      : text_(text), at_(start), dialect_(dialect) {}

  Token next();
  /// Passes over blanks and comments.
  Token next_significant();

 private:
  std::string_view text_;
  std::size_t at_;
  Dialect dialect_;
  /// The kind of the string that a quote on a later line would continue; otherwise `blank`.
  Token::Kind open_string_ = Token::blank;
  bool is_on_later_line_ = false;
};

}  // namespace pgwisp::syntax
