#include "sql/syntax/long_identifiers.h"

#include "runtime/interrupts.h"
#include "sql/syntax/scanner.h"

namespace pgwisp {

std::vector<std::string> long_identifiers(std::string_view text) {
  using syntax::Token;
  constexpr std::size_t longest = 63;
  std::vector<std::string> found;
  syntax::Scanner scanner(text);
  for (Token token; text.size() - token.end > longest;) {
    check_interrupts();
    token = scanner.next();
    const std::string_view written = token.in(text);
    if (written.size() <= longest || (token.kind != Token::word && token.kind != Token::quoted_name)) continue;
    std::string name = token.kind == Token::word ? ascii::to_lower(written) : syntax::unquoted_name(written);
    if (name.size() > longest) found.push_back(std::move(name));
  }
  return found;
}

}  // namespace pgwisp
