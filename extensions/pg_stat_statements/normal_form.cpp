#include "extensions/pg_stat_statements/normal_form.h"

#include <algorithm>
#include <charconv>
#include <utility>
#include <vector>

#include "runtime/time_slice.h"
#include "sql/syntax/scanner.h"
#include "types/text/quoting.h"

namespace pgwisp::statement_statistics {
namespace {

using syntax::Token;

/// Gives the tokens of a valid statement, and tells which are constants. A constant is one token, with its sign or its
/// prefix. The numbers of a type's modifier, and those that name a column of the result, are none.
class ConstantFinder {
 public:
  struct Piece : Token {
    bool is_constant = false;
  };

  explicit ConstantFinder(std::string_view text) : text_(text), scanner_(text), ahead_(scanner_.next_significant()) {}

  Piece next() {
    share_thread();
    Piece piece{take()};
    const bool is_sign = is(piece, {"-"}) && is_number(ahead_) && expects_value();
    const bool is_prefix = ahead_.kind == Token::string && ahead_.start == piece.end && is(piece, {"b", "x", "n"});
    if (is_sign || is_prefix) {
      piece.kind = ahead_.kind;
      piece.end = take().end;
    }
    while (ahead_.kind == Token::continuation) piece.end = take().end;
    piece.is_constant = is_constant(piece);
    note(piece);
    return piece;
  }

 private:
  /// What the items between two parentheses are.
  enum class List : std::uint8_t { values, result_columns, modifiers };

  Token take() { return std::exchange(ahead_, scanner_.next_significant()); }
  static bool is_number(const Token& token) { return token.kind == Token::integer || token.kind == Token::number; }

  bool is(const Token& token, std::initializer_list<std::string_view> any) const {
    return std::ranges::any_of(any,
                               [&](std::string_view one) { return ascii::equal_ignoring_case(token.in(text_), one); });
  }

  bool expects_value() const {
    if (last_.kind == Token::symbol) return !is(last_, {")", "]"});
    if (last_.kind != Token::word || is(last_, {"end", "null", "true", "false"})) return false;
    return is(last_, {"between", "by"}) ||
           keyword_category(ascii::to_lower(last_.in(text_))) == KeywordCategory::reserved;
  }

  bool is_constant(const Token& token) const {
    if (lists_.back() == List::modifiers) return false;
    if (token.kind == Token::word) {
      return is(token, {"true", "false", "null"}) && !is(last_, {"is", "as", "."}) &&
             !(is(last_, {"not"}) && is(before_last_, {"is"}));
    }
    const bool stands_alone = is(last_, {"by", ","}) && (ahead_.kind != Token::symbol || is(ahead_, {",", ")", ";"}));
    if (token.kind == Token::integer && lists_.back() == List::result_columns && stands_alone) return false;
    return token.is_string() || is_number(token);
  }

  void note(const Token& token) {
    if (is(token, {"(", "["})) {
      const bool follows_type =
          is(last_, {"varchar", "char", "character", "varying", "numeric", "decimal", "bit", "time", "timestamp",
                     "timestamptz", "timetz", "interval", "float", "current_timestamp", "localtimestamp"});
      lists_.push_back(follows_type && is(token, {"("}) ? List::modifiers : List::values);
    } else if (is(token, {")", "]"}) && lists_.size() > 1) {
      lists_.pop_back();
    } else if (is(token, {"by"}) && is(last_, {"order", "group"})) {
      lists_.back() = List::result_columns;
    } else if (is(token, {"select", "limit", "offset", "having", "returning", "set"})) {
      lists_.back() = List::values;
    }
    before_last_ = std::exchange(last_, token);
  }

  std::string_view text_;
  syntax::Scanner scanner_;
  Token ahead_;
  Token last_;
  Token before_last_;
  std::vector<List> lists_{List::values};
};

/// Without the blanks around it, nor the semicolon that ends it.
std::string_view bare(std::string_view text) {
  text = ascii::trim(text);
  while (text.ends_with(';')) text = ascii::trim(text.substr(0, text.size() - 1));
  return text;
}

int highest_parameter(std::string_view text) {
  int highest = 0;
  syntax::Scanner scanner(text);
  for (Token token = scanner.next(); token.kind != Token::end_of_text; token = scanner.next()) {
    share_thread();
    int number = 0;
    if (token.kind == Token::parameter) std::from_chars(&text[token.start] + 1, text.data() + token.end, number);
    highest = std::max(highest, number);
  }
  return highest;
}

}  // namespace

std::int64_t query_id(std::string_view text, bool keeps_constants) {
  text = bare(text);
  if (keeps_constants) return static_cast<std::int64_t>(std::hash<std::string_view>()(text));
  std::string shape;
  ConstantFinder finder(text);
  for (auto piece = finder.next(); piece.kind != Token::end_of_text; piece = finder.next()) {
    if (piece.is_constant) {
      shape.push_back(static_cast<char>(piece.is_string() ? Token::string : piece.kind));
    } else {
      shape += piece.kind == Token::word ? ascii::to_lower(piece.in(text)) : piece.in(text);
    }
    shape.push_back(' ');
  }
  return static_cast<std::int64_t>(std::hash<std::string>()(shape));
}

std::string normal_text(std::string_view text, bool keeps_constants, std::size_t parameter_count) {
  text = bare(text);
  if (keeps_constants) return std::string(text);
  std::string normal;
  std::size_t copied = 0;
  std::size_t number = std::max<std::size_t>(highest_parameter(text), parameter_count);
  ConstantFinder finder(text);
  for (auto piece = finder.next(); piece.kind != Token::end_of_text; piece = finder.next()) {
    if (!piece.is_constant) continue;
    normal.append(text.substr(copied, piece.start - copied)).append("$").append(std::to_string(++number));
    copied = piece.end;
  }
  normal += text.substr(copied);
  return normal;
}

}  // namespace pgwisp::statement_statistics
