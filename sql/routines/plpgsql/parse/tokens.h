#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/sql_error.h"

namespace pgwisp::plpgsql {

struct Token {
  enum Kind : std::uint8_t { word, quoted_name, parameter, string, number, symbol, end_of_text };

  Kind kind = end_of_text;
  /// A name as it is looked up, a parameter as "$1", or the characters of a symbol or a number.
  std::string text;
  int start = 0;
  int end = 0;
  int line = 1;

  /// Whether it is this keyword or symbol.
  bool is(std::string_view spelling) const { return (kind == word || kind == symbol) && text == spelling; }
  /// Whether it can name a variable or a label.
  bool is_name() const;
};

/// The tokens of a routine's body, and a place among them. SQL's operators come one character at a time.
class Tokens {
 public:
  /// Raises 42601 for a comment or a quote that does not end.
  explicit Tokens(std::string_view source);

  std::string_view source() const { return source_; }
  const Token& peek(std::size_t ahead = 0) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }
  const Token& previous() const { return tokens_[next_ - 1]; }
  const Token& take();
  bool take_if(std::string_view spelling);
  void expect(std::string_view spelling);
  const std::string& take_name();

  std::size_t position() const { return next_; }
  void go_back_to(std::size_t position) { next_ = position; }
  /// The text from the start of `first` to the end of the token that was taken last.
  std::string_view text_from(const Token& first) const;

  /// A 42601 error about the next token.
  SqlError unexpected(std::string_view what = "syntax error") const;

 private:
  std::string_view source_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
};

}  // namespace pgwisp::plpgsql
