#include "types/search/words/word_parser.h"

#include <utility>

#include "runtime/interrupts.h"
#include "types/text/collation.h"

// Which kinds of token are tried in which order; and words and numbers.
namespace pgwisp::text_search {
namespace {

constexpr int letter_or_mark = Characters::letter | Characters::mark;
constexpr int in_word = letter_or_mark | Characters::digit;

}  // namespace

WordParser::WordParser(std::string_view text, const Collation* locale)
    : text_(text, alphabet_of(locale) != Alphabet::ascii) {}

Token WordParser::next() {
  if (start_ >= text_.size()) return {};
  Found found = expecting_ != Expecting::anything ? find_expected() : Found{};
  if (!found) found = find_token();
  const Token token{found.type, {text_.text().data() + start_, found.end - start_}};
  check_interrupts(1 + static_cast<int>(token.text.size() / 16));
  switch (found.type) {
    case TokenType::ascii_compound:
    case TokenType::compound:
    case TokenType::compound_with_digits: expecting_ = Expecting::parts_of_compound; break;
    case TokenType::url: expecting_ = Expecting::host_of_url; break;
    default: start_ = found.end;
  }
  return token;
}

WordParser::Found WordParser::find_expected() {
  switch (std::exchange(expecting_, Expecting::anything)) {
    case Expecting::host_of_url: expecting_ = Expecting::path_of_url; return {TokenType::host, end_of_url_host_};
    case Expecting::path_of_url: return {TokenType::url_path, text_.skip(start_, Characters::in_url)};
    default: break;
  }
  const Found found = part_of_compound();
  if (found) expecting_ = Expecting::parts_of_compound;
  return found;
}

WordParser::Found WordParser::find_token() {
  const char first = text_[start_];
  if (ignores_text_ && first != '<') return blank();
  if (ascii::is_letter(first)) return ascii_word();
  if (ascii::is_digit(first)) return unsigned_number();
  Found found;
  switch (first) {
    case '<': found = tag(); break;
    case '-':
    case '+': found = signed_number(); break;
    case '&': found = entity(); break;
    case '~': found = path(start_ + 1, PathState::after_tilde); break;
    case '/': found = path(start_ + 1, PathState::after_slash); break;
    case '.': found = path(start_ + 1, PathState::leading_dot); break;
    default:
      if (text_.is(start_, Characters::letter)) return word(start_);
  }
  return found ? found : blank();
}

WordParser::Found WordParser::blank() const {
  std::size_t end = text_.after(start_);
  for (; end < text_.size() && text_[end] != '<'; end = text_.after(end)) {
    if (ignores_text_) continue;
    const char next = text_[end];
    if (text_.is(end, Characters::alphanumeric) || next == '-' || next == '+' || next == '&' || next == '/') break;
  }
  return {TokenType::blank, end};
}

WordParser::Found WordParser::ascii_word() {
  std::size_t end = start_ + 1;
  while (ascii::is_letter(text_[end])) ++end;
  const char next = text_[end];
  if (next == ' ') return {TokenType::ascii_word, end};
  Found found;
  if (next == '.' || next == '-' || next == '_' || next == '@' || ascii::is_digit(next)) found = address();
  if (!found) found = path_after_word(end);
  if (!found) found = compound(end, TokenType::ascii_compound);
  if (found) return found;
  if (text_.text().substr(end).starts_with("://")) return {TokenType::protocol, end + 3};
  return text_.is(end, in_word) ? word(end) : Found{TokenType::ascii_word, end};
}

WordParser::Found WordParser::word(std::size_t at) {
  at = text_.skip(at, letter_or_mark);
  if (text_.is(at, Characters::digit)) return word_with_digits(at);
  const Found found = compound(at, TokenType::compound);
  return found ? found : Found{TokenType::word, at};
}

WordParser::Found WordParser::word_with_digits(std::size_t at) {
  at = text_.skip(at, in_word);
  Found found = text_[at] == '@' ? email(at) : path_after_word(at);
  if (!found) found = compound(at, TokenType::compound_with_digits);
  return found ? found : Found{TokenType::word_with_digits, at};
}

WordParser::Found WordParser::compound(std::size_t at, TokenType type) const {
  Found found;
  while (text_[at] == '-' && text_.is(at + 1, Characters::alphanumeric)) {
    const std::size_t begin = at + 1;
    if (!text_.is(text_.skip(begin, Characters::digit), letter_or_mark)) break;
    at = text_.skip(begin, in_word);
    if (text_.skip(begin, letter_or_mark) != at) {
      type = TokenType::compound_with_digits;
    } else if (type == TokenType::ascii_compound && text_.skip(begin, Characters::ascii_letter) != at) {
      type = TokenType::compound;
    }
    found = {type, at};
  }
  return found;
}

WordParser::Found WordParser::part_of_compound() const {
  if (text_[start_] == '-') return text_.is(start_ + 1, in_word) ? Found{TokenType::blank, start_ + 1} : Found{};
  if (!text_.is(start_, Characters::alphanumeric)) return {};
  const std::size_t end = text_.skip(start_, in_word);
  if (text_.skip(start_, Characters::digit) == end) return {};
  if (text_.skip(start_, Characters::ascii_letter) == end) return {TokenType::ascii_part, end};
  return {text_.skip(start_, letter_or_mark) == end ? TokenType::part : TokenType::part_with_digits, end};
}

std::size_t WordParser::end_of_fraction(std::size_t at) const {
  return text_[at] == '.' && text_.is(at + 1, Characters::digit) ? text_.skip(at + 1, Characters::digit) : 0;
}

WordParser::Found WordParser::exponent(std::size_t at) const {
  if (!text_.is_one_of(at, "eE")) return {};
  at += text_.is_one_of(at + 1, "+-") ? 2 : 1;
  return text_.is(at, Characters::digit) ? Found{TokenType::scientific, text_.skip(at, Characters::digit)} : Found{};
}

WordParser::Found WordParser::unsigned_number() {
  const std::size_t whole = text_.skip(start_, Characters::digit);
  Found found = exponent(whole);
  if (!found) found = address();
  if (found) return found;
  if (std::size_t end = end_of_fraction(whole)) {
    if (const Found scientific = exponent(end)) return scientific;
    if (end_of_fraction(end) == 0) return {TokenType::decimal, end};
    while (const std::size_t further = end_of_fraction(end)) end = further;
    return {TokenType::version, end};
  }
  if (text_.is(whole, letter_or_mark)) return word_with_digits(whole);
  if (text_[whole] == '/') found = path_after_word(whole);
  return found ? found : Found{TokenType::unsigned_integer, whole};
}

WordParser::Found WordParser::signed_number() const {
  const std::size_t whole = text_.skip(start_ + 1, Characters::digit);
  if (whole == start_ + 1) return {};
  const std::size_t fraction = end_of_fraction(whole);
  // A version has no sign.
  if (fraction != 0 && end_of_fraction(fraction) != 0) return {TokenType::blank, start_ + 1};
  if (const Found scientific = exponent(fraction != 0 ? fraction : whole)) return scientific;
  return fraction != 0 ? Found{TokenType::decimal, fraction} : Found{TokenType::signed_integer, whole};
}

}  // namespace pgwisp::text_search
