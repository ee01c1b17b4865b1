#include "types/text/quoting.h"

#include <algorithm>

#include "base/ascii.h"

namespace pgwisp {
namespace {

bool is_plain(std::string_view name) {
  return !name.empty() && !ascii::is_digit(name.front()) &&
         std::ranges::all_of(name, [](char c) { return ascii::is_lower(c) || ascii::is_digit(c) || c == '_'; }) &&
         keyword_category(name) == KeywordCategory::unreserved;
}

std::string enclose(std::string_view text, char quote, bool doubles_backslashes) {
  std::string quoted(1, quote);
  for (const char c : text) quoted.append(c == quote || (doubles_backslashes && c == '\\') ? 2 : 1, c);
  quoted += quote;
  return quoted;
}

}  // namespace

std::string quote_identifier(std::string_view name) {
  return is_plain(name) ? std::string(name) : enclose(name, '"', false);
}

std::string quote_qualified(std::string_view schema, std::string_view name) {
  return quote_identifier(schema) + '.' + quote_identifier(name);
}

std::string quote_literal(std::string_view text) {
  return (text.find('\\') == std::string_view::npos ? "" : "E") + enclose(text, '\'', true);
}

}  // namespace pgwisp
