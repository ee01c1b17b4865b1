#include <algorithm>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"
#include "runtime/interrupts.h"
#include "types/json/changes.h"
#include "types/json/json_text.h"
#include "types/json/path/json_path.h"
#include "types/text/regex/borrowed_regex.h"

namespace pgwisp::json_path {
namespace {

struct Method {
  /// What may stand between its brackets.
  enum Takes : std::uint8_t { nothing, format, precision, precision_and_scale };

  std::string_view name;
  Versions versions = {};
  Takes takes = nothing;
};

constexpr Method methods[] = {
    {"type"},
    {"size"},
    {"double"},
    {"abs"},
    {"floor"},
    {"ceiling"},
    {"keyvalue"},
    {"datetime", {}, Method::format},
    {"bigint", changes::json_path_conversions},
    {"boolean", changes::json_path_conversions},
    {"integer", changes::json_path_conversions},
    {"number", changes::json_path_conversions},
    {"string", changes::json_path_conversions},
    {"decimal", changes::json_path_conversions, Method::precision_and_scale},
    {"date", changes::json_path_conversions},
    {"time", changes::json_path_conversions, Method::precision},
    {"time_tz", changes::json_path_conversions, Method::precision},
    {"timestamp", changes::json_path_conversions, Method::precision},
    {"timestamp_tz", changes::json_path_conversions, Method::precision},
};

bool is_word_character(char letter) {
  return !ascii::is_space(letter) &&
         std::string_view("?%$.[]{}()|&!=<>@#,*:-+/\"").find(letter) == std::string_view::npos;
}

class Parser {
 public:
  Parser(Arena& arena, std::string_view text) : arena_(arena), rest_(text) {}

  Path parse() {
    Path path;
    path.is_strict = !accept_word("lax") && accept_word("strict");
    if (peek() == '\0')
      throw SqlError(SqlState::invalid_text_representation, "invalid input syntax for type jsonpath: \"\"");
    path.root = disjunction();
    if (peek() != '\0') fail();
    return path;
  }

 private:
  SqlError syntax_error() const {
    if (rest_.empty()) return {SqlState::syntax_error, "syntax error at end of jsonpath input"};
    const std::size_t word = std::ranges::find_if_not(rest_, is_word_character) - rest_.begin();
    const std::string_view token =
        rest_.substr(0, std::max({word, word > 0 ? json_number_size(rest_) : 0, std::size_t{1}}));
    return {SqlState::syntax_error, "syntax error at or near \"{}\" of jsonpath input", utf8::truncate(token, 64)};
  }
  [[noreturn]] void fail() const { throw syntax_error(); }

  char peek() {
    while (true) {
      while (!rest_.empty() && ascii::is_space(rest_[0])) rest_.remove_prefix(1);
      if (!rest_.starts_with("/*")) return rest_.empty() ? '\0' : rest_[0];
      const std::size_t end = rest_.find("*/", 2);
      if (end == std::string_view::npos) fail();
      rest_.remove_prefix(end + 2);
    }
  }

  bool accept(std::string_view mark) {
    if (peek() == '\0' || !rest_.starts_with(mark)) return false;
    rest_.remove_prefix(mark.size());
    return true;
  }
  void expect(std::string_view mark) {
    if (!accept(mark)) fail();
  }

  std::string_view next_word() {
    peek();
    return {rest_.begin(), std::ranges::find_if_not(rest_, is_word_character)};
  }
  bool accept_word(std::string_view word) {
    if (!ascii::equal_ignoring_case(next_word(), word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  Node* node(Kind kind, std::vector<const Node*> operands = {}, std::string name = {}) {
    check_interrupts();
    return arena_.make<Node>(Node{kind, std::move(operands), std::move(name)});
  }
  Node* literal(Jsonb value) {
    Node* made = node(Kind::literal);
    made->value = value;
    return made;
  }
  const Node* predicate(const Node* operand) const { return operand->is_predicate() ? operand : (fail(), nullptr); }
  const Node* value(const Node* operand) const { return operand->is_predicate() ? (fail(), nullptr) : operand; }

  char32_t hex_digits(std::size_t fewest, std::size_t most) {
    char32_t code = 0;
    std::size_t count = 0;
    for (; count < most && count < rest_.size() && ascii::hex_value(rest_[count]) >= 0; ++count)
      code = code << 4 | static_cast<char32_t>(ascii::hex_value(rest_[count]));
    if (count < fewest) fail();
    rest_.remove_prefix(count);
    return code;
  }

  char32_t unicode_escape() {
    if (!rest_.starts_with('{')) return hex_digits(4, 4);
    rest_.remove_prefix(1);
    const char32_t code = hex_digits(1, 6);
    expect("}");
    return code;
  }

  void read_escape(std::string& text) {
    if (rest_.empty()) fail();
    const char letter = std::exchange(rest_, rest_.substr(1))[0];
    if (letter != 'u' && letter != 'x') {
      const std::size_t control = std::string_view("bfnrtv").find(letter);
      text += control == std::string_view::npos ? letter : "\b\f\n\r\t\v"[control];
      return;
    }
    char32_t code = letter == 'x' ? hex_digits(2, 2) : unicode_escape();
    if (code >> 10 == 0xD800 >> 10 && rest_.starts_with("\\u")) {
      rest_.remove_prefix(2);
      const char32_t low = unicode_escape();
      if (low >> 10 == 0xDC00 >> 10) code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
    }
    if (code == 0) throw SqlError(SqlState::untranslatable_character, "unsupported Unicode escape sequence");
    if (!utf8::is_scalar_value(code))
      throw SqlError(SqlState::invalid_text_representation, "invalid input syntax for type jsonpath");
    utf8::append(text, code);
  }

  /// A quoted string, or else a word.
  std::string name() {
    const bool is_quoted = accept("\"");
    std::string text;
    while (!rest_.empty() && (is_quoted ? rest_[0] != '"' : is_word_character(rest_[0]))) {
      const char letter = std::exchange(rest_, rest_.substr(1))[0];
      letter == '\\' ? read_escape(text) : text.push_back(letter);
    }
    if (is_quoted ? !accept("\"") : text.empty()) fail();
    return text;
  }
  std::string quoted() { return peek() == '"' ? name() : (fail(), ""); }

  /// Where the digits that begin at a place end. Single underscores may stand between them.
  std::size_t digits_end(std::size_t start, int base = 10) const {
    const auto is_digit = [&](std::size_t at) {
      return at < rest_.size() && ascii::hex_value(rest_[at]) >= 0 && ascii::hex_value(rest_[at]) < base;
    };
    const bool has_groups = changes::json_path_number_forms.apply();
    std::size_t end = start;
    while (is_digit(end) || (has_groups && end > start && is_digit(end + 1) && rest_[end] == '_')) ++end;
    return end;
  }

  /// Where the integer at the start ends, in any base.
  std::size_t integer_end() const {
    if (!rest_.starts_with('0')) return digits_end(0);
    const char letter = rest_.size() > 1 && changes::json_path_number_forms.apply() ? ascii::to_lower(rest_[1]) : ' ';
    const std::size_t end = digits_end(2, letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0);
    return end > 2 ? end : 1;
  }

  Numeric take_number(std::size_t size) {
    if (size == 0 || (size < rest_.size() && is_word_character(rest_[size]))) fail();
    return numeric::parse(arena_, std::exchange(rest_, rest_.substr(size)).substr(0, size));
  }

  Numeric integer() {
    peek();
    if (rest_.substr(integer_end()).starts_with('.')) fail();
    return take_number(integer_end());
  }

  const Node* number() {
    std::size_t end = integer_end();
    const bool is_decimal = end < 2 || !ascii::is_letter(rest_[1]);
    if (is_decimal && rest_.substr(end).starts_with('.')) end = digits_end(end + 1);
    if (is_decimal && end + 1 < rest_.size() && ascii::to_lower(rest_[end]) == 'e') {
      const std::size_t exponent = end + (rest_[end + 1] == '+' || rest_[end + 1] == '-' ? 2 : 1);
      if (digits_end(exponent) > exponent) end = digits_end(exponent);
    }
    return literal(Jsonb::of_number(arena_, take_number(end)));
  }

  const Node* primary() {
    const char first = peek();
    if (first == '"') return literal(Jsonb::of_string(arena_, name()));
    if (ascii::is_digit(first) || (first == '.' && rest_.size() > 1 && ascii::is_digit(rest_[1]))) return number();
    if (accept("$"))
      return !rest_.empty() && (rest_[0] == '"' || is_word_character(rest_[0])) ? node(Kind::variable, {}, name())
                                                                                : node(Kind::root);
    if (accept("@"))
      return filter_depth_ > 0 ? node(Kind::current)
                               : throw SqlError(SqlState::syntax_error, "@ is not allowed in root expressions");
    if (accept_word("last"))
      return subscript_depth_ > 0 ? node(Kind::last)
                                  : throw SqlError(SqlState::syntax_error, "LAST is allowed only in array subscripts");
    if (accept_word("exists")) {
      expect("(");
      return node(Kind::exists, {value(parenthesised())});
    }
    if (accept("(")) {
      const Node* inner = parenthesised();
      if (!inner->is_predicate() || !accept_word("is")) return inner;
      return accept_word("unknown") ? node(Kind::is_unknown, {inner}) : (fail(), nullptr);
    }
    const std::string_view word = next_word();
    if (word != "true" && word != "false" && word != "null") fail();
    rest_.remove_prefix(word.size());
    return literal(word == "null" ? Jsonb() : Jsonb::of_bool(word == "true"));
  }

  const Node* parenthesised() {
    const Node* inner = disjunction();
    expect(")");
    return inner;
  }

  std::uint32_t level() {
    if (accept_word("last")) return Node::deepest;
    const std::optional<std::int64_t> number = numeric::to_int64(integer());
    if (!number || !std::in_range<std::int32_t>(*number)) fail();
    return static_cast<std::uint32_t>(*number);
  }

  /// After the opening bracket.
  const Node* call(const Method& method, const Node* base) {
    Node* call = node(Kind::method, {base}, std::string(method.name));
    if (accept(")")) return call;
    if (method.takes == Method::format) call->operands.push_back(literal(Jsonb::of_string(arena_, quoted())));
    if (method.takes == Method::precision) call->operands.push_back(literal(Jsonb::of_number(arena_, integer())));
    for (bool has_more = method.takes == Method::precision_and_scale; has_more; has_more = accept(",")) {
      const bool is_negative = !accept("+") && accept("-");
      call->operands.push_back(literal(Jsonb::of_number(arena_, is_negative ? numeric::negate(integer()) : integer())));
    }
    expect(")");
    if (call->operands.size() > 3) {
      throw SqlError(SqlState::syntax_error, "invalid input syntax for type jsonpath")
          .detail(".decimal() takes at most a precision and a scale.");
    }
    return call;
  }

  const Node* dotted(const Node* base) {
    if (accept("**")) {
      Node* descendants = node(Kind::descendants, {base});
      if (!accept("{")) return descendants;
      descendants->first_level = descendants->last_level = level();
      if (accept_word("to")) descendants->last_level = level();
      expect("}");
      return descendants;
    }
    if (accept("*")) return node(Kind::any_member, {base});
    const bool is_word = peek() != '"';
    if (ascii::is_digit(peek())) fail();
    std::string key = name();
    const Method* method = std::ranges::find(methods, ascii::to_lower(key), &Method::name);
    if (!is_word || method == std::end(methods) || peek() != '(') return node(Kind::member, {base}, std::move(key));
    if (!method->versions.apply()) throw syntax_error().hint("{}", method->versions.hint());
    expect("(");
    return call(*method, base);
  }

  const Node* subscripted(const Node* base) {
    Node* elements = node(accept("*") ? Kind::any_element : Kind::elements, {base});
    ++subscript_depth_;
    for (bool has_more = elements->kind == Kind::elements; has_more; has_more = accept(",")) {
      Node* range = node(Kind::range, {value(sum())});
      if (accept_word("to")) range->operands.push_back(value(sum()));
      elements->operands.push_back(range);
    }
    --subscript_depth_;
    expect("]");
    return elements;
  }

  const Node* signed_value() {
    check_stack_depth();
    if (const char sign = peek(); sign == '+' || sign == '-') {
      rest_.remove_prefix(1);
      const Node* operand = value(signed_value());
      if (operand->kind != Kind::literal || operand->value.kind() != JsonKind::number)
        return node(Kind::sign, {operand}, {sign});
      return sign == '+' ? operand : literal(Jsonb::of_number(arena_, numeric::negate(operand->value.number())));
    }
    const Node* chain = primary();
    while (true) {
      if (accept(".")) {
        chain = dotted(chain);
      } else if (accept("[")) {
        chain = subscripted(chain);
      } else if (accept("?")) {
        expect("(");
        ++filter_depth_;
        chain = node(Kind::filter, {chain, predicate(parenthesised())});
        --filter_depth_;
      } else {
        return chain;
      }
    }
  }

  const Node* arithmetic(std::string_view symbols, const Node* (Parser::*operand)()) {
    const Node* left = (this->*operand)();
    for (char symbol = peek(); symbol != '\0' && symbols.find(symbol) != std::string_view::npos; symbol = peek()) {
      rest_.remove_prefix(1);
      left = node(Kind::arithmetic, {value(left), value((this->*operand)())}, {symbol});
    }
    return left;
  }
  const Node* product() { return arithmetic("*/%", &Parser::signed_value); }
  const Node* sum() { return arithmetic("+-", &Parser::product); }

  const Node* pattern_match(const Node* left) {
    Node* match = node(Kind::like_regex, {value(left)}, quoted());
    const std::string flags = accept_word("flag") ? quoted() : "";
    if (flags.find_first_not_of("ismxq") != std::string::npos)
      throw SqlError(SqlState::syntax_error, "invalid input syntax for type jsonpath");
    std::ranges::copy_if(std::string_view("ismxq"), std::back_inserter(match->flags),
                         [&](char flag) { return flags.find(flag) != std::string::npos; });
    if (match->flags.ends_with('x')) throw not_supported("the \"x\" flag of like_regex");
    regex::BorrowedRegex().get(match->regular_expression(), {});  // refuses a bad pattern
    return match;
  }

  const Node* comparison() {
    check_stack_depth();
    if (accept("!"))
      return peek() == '(' || next_word() == "exists" ? node(Kind::negation, {predicate(primary())})
                                                      : (fail(), nullptr);
    const Node* left = sum();
    for (const std::string_view symbol : {"==", "!=", "<>", "<=", ">=", "<", ">"}) {
      if (accept(symbol))
        return node(Kind::comparison, {value(left), value(sum())}, std::string(symbol == "<>" ? "!=" : symbol));
    }
    if (accept_word("like_regex")) return pattern_match(left);
    if (!accept_word("starts")) return left;
    const Node* prefix = accept_word("with") && (peek() == '"' || peek() == '$') ? primary() : (fail(), nullptr);
    if (prefix->kind == Kind::root) fail();
    return node(Kind::starts_with, {value(left), prefix}, "starts with");
  }

  const Node* logic(Kind kind, std::string_view symbol, const Node* (Parser::*operand)()) {
    const Node* left = (this->*operand)();
    while (accept(symbol)) left = node(kind, {predicate(left), predicate((this->*operand)())}, std::string(symbol));
    return left;
  }
  const Node* conjunction() { return logic(Kind::conjunction, "&&", &Parser::comparison); }
  const Node* disjunction() { return logic(Kind::disjunction, "||", &Parser::conjunction); }

  Arena& arena_;
  std::string_view rest_;
  int filter_depth_ = 0;
  int subscript_depth_ = 0;
};

}  // namespace

std::string Node::regular_expression() const {
  const auto has = [&](char flag) { return flags.find(flag) != std::string::npos; };
  const char newlines = has('q') ? 'q' : has('s') ? (has('m') ? 'w' : 's') : (has('m') ? 'n' : 'p');
  return std::string("(?") + (has('i') ? "i" : "") + newlines + ')' + name;
}

Path parse(Arena& arena, std::string_view text) { return Parser(arena, text).parse(); }

}  // namespace pgwisp::json_path
