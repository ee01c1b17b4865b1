#include "types/text/regex/lexer.h"

#include <algorithm>
#include <utility>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "conversion/utf8.h"

namespace pgwisp::regex {
namespace {

constexpr std::uint32_t max_count = 255;

SqlError bad_escape() { return invalid_pattern("invalid escape \\ sequence"); }
SqlError bad_count() { return invalid_pattern("invalid repetition count(s)"); }
SqlError bad_range() { return invalid_pattern("invalid character range"); }
SqlError open_bracket() { return invalid_pattern("brackets [] not balanced"); }

Token constraint(int boundaries) {
  return {.kind = Token::constraint, .boundaries = static_cast<Boundaries>(boundaries)};
}

Token word_boundary(char kind) {
  const Boundaries edges_of_words = after(Side::word) ^ before(Side::word);
  switch (kind) {
    case 'm': return constraint(edges_of_words & before(Side::word));
    case 'M': return constraint(edges_of_words & after(Side::word));
    case 'y': return constraint(edges_of_words);
    default: return constraint(~edges_of_words);
  }
}

}  // namespace

SqlError too_complex() { return invalid_pattern("regular expression is too complex"); }

SqlError invalid_pattern(std::string_view reason) {
  return {SqlState::invalid_regular_expression, "invalid regular expression: {}", reason};
}

bool Options::apply(char letter) {
  const auto set_newline = [this](bool stops, bool anchors) {
    stops_at_newline = stops;
    anchors_at_newline = anchors;
  };
  switch (letter) {
    case 'b': flavor = Flavor::basic; break;
    case 'e': flavor = Flavor::extended; break;
    case 'q': flavor = Flavor::literal; break;
    case 'c':
    case 'i': ignores_case = letter == 'i'; break;
    case 't':
    case 'x': expanded = letter == 'x'; break;
    case 'm':
    case 'n': set_newline(true, true); break;
    case 'p': set_newline(true, false); break;
    case 'w': set_newline(false, true); break;
    case 's': set_newline(false, false); break;
    default: return false;
  }
  return true;
}

Lexer::Lexer(std::string_view pattern, Options& options) : rest_(pattern), options_(options) {
  if (options_.flavor != Flavor::literal) {
    read_prefix();
  } else if (options_.expanded || options_.stops_at_newline || options_.anchors_at_newline) {
    throw invalid_pattern("invalid argument to regex function");
  }
}

void Lexer::read_prefix() {
  if (skip("***=")) options_.flavor = Flavor::literal;
  if (options_.flavor != Flavor::literal && skip("***:")) options_.flavor = Flavor::advanced;
  if (options_.flavor != Flavor::advanced || rest_.size() < 3 || !ascii::is_letter(rest_[2]) || !skip("(?")) return;
  for (; !skip(")"); rest_.remove_prefix(1)) {
    if (rest_.empty() || !options_.apply(rest_.front())) throw invalid_pattern("invalid embedded option");
  }
}

bool Lexer::skip(std::string_view text) {
  if (!rest_.starts_with(text)) return false;
  rest_.remove_prefix(text.size());
  return true;
}

char32_t Lexer::take() {
  const char* cursor = rest_.data();
  const char32_t character = utf8::next(cursor);
  rest_.remove_prefix(cursor - rest_.data());
  return character;
}

void Lexer::skip_ignored() {
  const auto skip_past = [this](char last) { rest_.remove_prefix(std::min(rest_.find(last), rest_.size() - 1) + 1); };
  while (!rest_.empty() && options_.flavor != Flavor::literal) {
    if (options_.expanded && ascii::is_space(rest_.front())) {
      rest_.remove_prefix(1);
    } else if (options_.expanded && rest_.front() == '#') {
      skip_past('\n');
    } else if (options_.flavor == Flavor::advanced && rest_.starts_with("(?#")) {
      skip_past(')');
    } else {
      return;
    }
  }
}

Token Lexer::literal(char32_t character) const { return {Token::character, empty_set().add(character).finish()}; }

Token Lexer::all_but(CharacterSet set) const {
  if (options_.stops_at_newline) set.add('\n');
  return {Token::character, set.finish(true)};
}

Token Lexer::next(std::size_t groups_so_far) {
  groups_so_far_ = groups_so_far;
  skip_ignored();
  if (rest_.empty()) return {};
  if (options_.flavor == Flavor::literal) return literal(take());
  return options_.flavor == Flavor::basic ? read_basic() : read_extended();
}

Token Lexer::read_extended() {
  switch (const char32_t first = take()) {
    case '|': return {Token::bar};
    case '(': return read_opening();
    case ')': return {Token::close};
    case '*': return quantifier({0, unbounded});
    case '+': return quantifier({1, unbounded});
    case '?': return quantifier({0, 1});
    case '{': skip_ignored(); return !rest_.empty() && ascii::is_digit(rest_.front()) ? read_bound() : literal('{');
    case '\\':
      if (rest_.empty()) throw bad_escape();
      return options_.flavor == Flavor::advanced ? read_escape() : literal(take());
    default: return read_common(first);
  }
}

Token Lexer::read_basic() {
  const Place place = std::exchange(place_, Place::inside);
  const char32_t first = take();
  if (first == '*') return place == Place::inside ? quantifier({0, unbounded}) : literal(first);
  if (first == '^' && place != Place::start) return literal(first);
  if (first == '^') place_ = Place::after_anchor;
  skip_ignored();
  if (first == '$' && !rest_.empty() && !rest_.starts_with("\\)")) return literal(first);
  if (first != '\\') return read_common(first);
  if (rest_.empty()) throw bad_escape();
  switch (const char32_t escaped = take()) {
    case '(': place_ = Place::start; return {Token::open_capture};
    case ')': return {Token::close};
    case '{': return read_bound();
    case '<': return word_boundary('m');
    case '>': return word_boundary('M');
    default:
      return escaped >= '1' && escaped <= '9' ? Token{.kind = Token::back_reference, .group = escaped - '0'}
                                              : literal(escaped);
  }
}

Token Lexer::read_common(char32_t first) {
  switch (first) {
    case '.': return all_but(empty_set());
    case '^': return constraint(after(Side::edge) | (options_.anchors_at_newline ? after(Side::newline) : 0));
    case '$': return constraint(before(Side::edge) | (options_.anchors_at_newline ? before(Side::newline) : 0));
    case '[':
      if (skip("[:<:]]")) return word_boundary('m');
      return skip("[:>:]]") ? word_boundary('M') : read_bracket();
    default: return literal(first);
  }
}

Token Lexer::read_opening() {
  if (options_.flavor != Flavor::advanced || !skip("?")) return {Token::open_capture};
  if (skip(":")) return {Token::open_group};
  const Token::Kind kind = skip("<") ? Token::open_lookbehind : Token::open_lookahead;
  const bool negated = skip("!");
  if (!negated && !skip("=")) throw invalid_pattern("quantifier operand invalid");
  return {.kind = kind, .negated = negated};
}

Token Lexer::quantifier(Span count, Preference preference) {
  const bool is_lazy = options_.flavor == Flavor::advanced && skip("?");
  if (is_lazy && preference != Preference::none) preference = Preference::shortest;
  return {.kind = Token::quantifier, .count = count, .preference = preference};
}

std::uint32_t Lexer::read_count() {
  std::uint32_t count = 0;
  for (skip_ignored(); !rest_.empty() && ascii::is_digit(rest_.front()); skip_ignored()) {
    count = count * 10 + (take() - '0');
    if (count > max_count) throw bad_count();
  }
  return count;
}

Token Lexer::read_bound() {
  Span count;
  count.min = count.max = read_count();
  const bool is_range = skip(",");
  skip_ignored();
  if (is_range) count.max = !rest_.empty() && ascii::is_digit(rest_.front()) ? read_count() : unbounded;
  if (rest_.empty()) throw invalid_pattern("braces {} not balanced");
  if (count.min > count.max || !skip(options_.flavor == Flavor::basic ? "\\}" : "}")) throw bad_count();
  return quantifier(count, is_range ? Preference::longest : Preference::none);
}

Token Lexer::read_escape() {
  if (skip("A")) return constraint(after(Side::edge));
  if (skip("Z")) return constraint(before(Side::edge));
  if (ascii::to_lower(rest_.front()) == 'm' || ascii::to_lower(rest_.front()) == 'y') return word_boundary(take());
  if (CharacterSet set = empty_set(); read_class_escape(set)) return {Token::character, set.finish()};
  if (const auto group = read_back_reference()) return {.kind = Token::back_reference, .group = *group};
  return literal(read_character_escape());
}

bool Lexer::read_class_escape(CharacterSet& set) {
  const char letter = ascii::to_lower(rest_.front());
  if (letter != 'd' && letter != 's' && letter != 'w') return false;
  set.add_class(letter == 'd' ? "digit" : letter == 's' ? "space" : "word", ascii::is_upper(take()));
  return true;
}

std::optional<std::size_t> Lexer::read_back_reference() {
  if (rest_.front() < '1' || rest_.front() > '9') return std::nullopt;
  const std::string_view start = rest_;
  const char32_t number = read_digits(10, 1, 9);
  if (number < 10 || number <= groups_so_far_) return number;
  rest_ = start;
  return std::nullopt;
}

char32_t Lexer::read_digits(int base, int fewest, int most) {
  std::uint64_t value = 0;
  int count = 0;
  for (; count < most && !rest_.empty(); ++count, rest_.remove_prefix(1)) {
    const int digit = ascii::hex_value(rest_.front());
    if (digit < 0 || digit >= base || (base == 8 && value >= 040)) break;
    value = value * base + digit;
    if (value >= 0x7fffffff) throw bad_escape();
  }
  if (count < fewest) throw bad_escape();
  return value;
}

char32_t Lexer::read_character_escape() {
  if (ascii::is_digit(rest_.front())) return read_digits(8, 1, 3);
  if (!ascii::is_letter(rest_.front())) return take();
  const auto letter = static_cast<char>(take());
  if (const std::size_t found = std::string_view("abBefnrtv").find(letter); found != std::string_view::npos) {
    return "\a\b\\\033\f\n\r\t\v"[found];
  }
  if (letter == 'u') return read_digits(16, 4, 4);
  if (letter == 'U') return read_digits(16, 8, 8);
  if (letter == 'x') return read_digits(16, 1, 255);
  if (letter == 'c' && !rest_.empty()) return take() & 037;
  throw bad_escape();
}

Token Lexer::read_bracket() {
  const bool negated = skip("^");
  CharacterSet set = empty_set();
  const auto skip_dash = [this] { return !rest_.starts_with("-]") && skip("-"); };
  for (bool is_first = true; is_first || !skip("]"); is_first = false) {
    if (!is_first && skip_dash()) throw rest_.empty() ? open_bracket() : bad_range();
    const std::optional<char32_t> first = read_bracket_item(set);
    if (!first) continue;
    const std::optional<char32_t> last = skip_dash() ? read_bracket_item(set) : first;
    if (!last || *last < *first) throw bad_range();
    set.add(*first, *last);
  }
  return negated ? all_but(std::move(set)) : Token{Token::character, set.finish()};
}

std::string_view Lexer::read_bracket_name(std::string_view closing) {
  const std::string_view name = rest_.substr(0, rest_.find(closing));
  rest_.remove_prefix(name.size());
  if (!skip(closing)) throw open_bracket();
  return name;
}

std::optional<char32_t> Lexer::read_bracket_item(CharacterSet& set) {
  if (rest_.empty()) throw open_bracket();
  if (skip("[:")) {
    set.add_class(read_bracket_name(":]"));
    return std::nullopt;
  }
  if (const bool is_equivalence = skip("[="); is_equivalence || skip("[.")) {
    const std::string_view name = read_bracket_name(is_equivalence ? "=]" : ".]");
    if (name.empty()) throw invalid_pattern("invalid collating element");
    if (utf8::length(name) > 1) throw not_supported("a named collating element in a regular expression");
    const char* cursor = name.data();
    return utf8::next(cursor);
  }
  if (options_.flavor != Flavor::advanced || !skip("\\")) return take();
  if (rest_.empty() || read_back_reference()) throw bad_escape();
  if (read_class_escape(set)) return std::nullopt;
  return read_character_escape();
}

}  // namespace pgwisp::regex
