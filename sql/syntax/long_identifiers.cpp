#include "sql/syntax/long_identifiers.h"

#include "base/ascii.h"
#include "runtime/interrupts.h"
#include "sql/syntax/tokens.h"

namespace pgwisp {
namespace {

constexpr std::size_t longest_identifier = 63;

std::string unquoted(std::string_view token) {
  std::string name;
  for (std::size_t at = 1; at + 1 < token.size(); at += token[at] == '"' ? 2 : 1) name += token[at];
  return name;
}

}  // namespace

std::vector<std::string> long_identifiers(std::string_view text) {
  std::vector<std::string> found;
  while (text.size() > longest_identifier) {
    const std::string_view token = text.substr(0, tokens::first_length(text));
    text.remove_prefix(token.size());
    check_interrupts();
    if (token.size() <= longest_identifier || token[1] == '\'') continue;
    if (tokens::starts_word(token[0])) found.push_back(ascii::to_lower(token));
    if (token[0] == '"' && unquoted(token).size() > longest_identifier) found.push_back(unquoted(token));
  }
  return found;
}

}  // namespace pgwisp
