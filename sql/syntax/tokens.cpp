#include "sql/syntax/tokens.h"

#include <algorithm>

#include "base/ascii.h"

namespace pgwisp::tokens {
namespace {

std::size_t word_length(std::string_view text, bool takes_dollars) {
  std::size_t length = 0;
  while (length < text.size() &&
         (starts_word(text[length]) || ascii::is_digit(text[length]) || (takes_dollars && text[length] == '$')))
    ++length;
  return length;
}

std::size_t quoted_length(std::string_view text, bool has_escapes) {
  for (std::size_t at = 1; at < text.size(); ++at) {
    const bool is_doubled = text[at] == text[0] && at + 1 < text.size() && text[at + 1] == text[0];
    if (is_doubled || (has_escapes && text[at] == '\\')) {
      ++at;
    } else if (text[at] == text[0]) {
      return at + 1;
    }
  }
  return text.size();
}

/// A string goes on after a line break, with its escapes, if only blanks and line comments come between.
std::size_t escape_string_length(std::string_view text) {
  for (std::size_t end = 1;;) {
    end += quoted_length(text.substr(end), true);
    std::size_t next = end;
    while (next < text.size() && (ascii::is_space(text[next]) || text.substr(next).starts_with("--")))
      next = text[next] == '-' ? std::min(text.find_first_of("\r\n", next), text.size()) : next + 1;
    const bool breaks_line = text.substr(end, next - end).find_first_of("\r\n") != std::string_view::npos;
    if (!breaks_line || !text.substr(next).starts_with('\'')) return end;
    end = next;
  }
}

std::size_t comment_length(std::string_view text) {
  std::size_t length = 2;
  for (int depth = 1; depth > 0 && length < text.size();) {
    const std::string_view pair = text.substr(length, 2);
    const int change = static_cast<int>(pair == "/*") - static_cast<int>(pair == "*/");
    depth += change;
    length += change != 0 ? 2 : 1;
  }
  return length;
}

std::size_t dollar_quote_length(std::string_view text) {
  const std::size_t tag_size = word_length(text.substr(1), false) + 2;
  if (tag_size > text.size() || text[tag_size - 1] != '$' || ascii::is_digit(text[1])) return 1;
  const std::size_t end = text.find(text.substr(0, tag_size), tag_size);
  return end != std::string_view::npos ? end + tag_size : text.size();
}

}  // namespace

bool starts_word(char c) { return ascii::is_letter(c) || c == '_' || (c & 0x80) != 0; }

bool starts_escape_string(std::string_view text) { return text.starts_with("e'") || text.starts_with("E'"); }

std::size_t first_length(std::string_view text) {
  if (starts_escape_string(text)) return escape_string_length(text);
  if (starts_word(text[0])) return word_length(text, true);
  if (ascii::is_digit(text[0])) return std::min(text.find_first_not_of("0123456789."), text.size());
  if (text[0] == '\'' || text[0] == '"') return quoted_length(text, false);
  if (text[0] == '$') return dollar_quote_length(text);
  if (text.starts_with("--")) return std::min(text.find_first_of("\r\n"), text.size());
  return text.starts_with("/*") ? comment_length(text) : 1;
}

}  // namespace pgwisp::tokens
