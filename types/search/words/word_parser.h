#pragma once

#include "types/search/words/characters.h"
#include "types/search/words/token_type.h"

namespace pgwisp {
class Collation;
}

namespace pgwisp::text_search {

struct Token {
  explicit operator bool() const { return type != TokenType::none; }

  TokenType type = TokenType::none;
  std::string_view text = {};
};

/// The default parser. A compound word and a URL come whole, and then again in parts; the other tokens make up the
/// text.
class WordParser {
 public:
  /// It borrows the text.
  WordParser(std::string_view text, const Collation* locale);

  /// It has no type at the end.
  Token next();

 private:
  /// A token that begins at `start_`; false if there is none of the kind that was sought.
  struct Found {
    explicit operator bool() const { return type != TokenType::none; }

    TokenType type = TokenType::none;
    std::size_t end = 0;
  };
  enum class Expecting : std::uint8_t { anything, parts_of_compound, host_of_url, path_of_url };

  Found find_token();
  Found find_expected();
  Found blank() const;

  // In word_parser.cpp. `at` is how far the token has been read.
  Found ascii_word();
  Found word(std::size_t at);
  Found word_with_digits(std::size_t at);
  Found compound(std::size_t at, TokenType type) const;
  Found part_of_compound() const;
  Found unsigned_number();
  Found signed_number() const;
  Found exponent(std::size_t at) const;
  /// Where the digits end that follow a point at this offset; 0 if there are none.
  std::size_t end_of_fraction(std::size_t at) const;

  // In addresses.cpp.
  struct Labels;
  Labels read_labels(std::size_t start) const;
  Found address();
  Found email(std::size_t at_sign) const;
  std::size_t end_of_host(std::size_t start) const;
  enum class PathState : std::uint8_t {
    name,
    after_slash,
    after_tilde,
    leading_dot,
    after_dot,
    after_two_dots,
    failed
  };
  PathState step_in_path(PathState state, std::size_t at) const;
  Found path(std::size_t at, PathState state);
  /// For a word that a slash or a dot follows.
  Found path_after_word(std::size_t at);

  // In markup.cpp.
  Found entity() const;
  Found tag();
  Found attributes(std::size_t at);
  Found comment(std::size_t at);

  Characters text_;
  std::size_t start_ = 0;
  Expecting expecting_ = Expecting::anything;
  std::size_t end_of_url_host_ = 0;
  /// Inside a script or a style sheet, all but tags is blank.
  bool ignores_text_ = false;

  // What failed attempts have shown, so that no stretch is read again for each token in it.
  std::size_t no_address_before_ = 0;
  std::size_t no_path_before_ = 0;
  bool has_comment_end_ = true;
};

}  // namespace pgwisp::text_search
