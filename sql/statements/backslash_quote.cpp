#include "sql/statements/backslash_quote.h"

#include "base/sql_error.h"
#include "conversion/encoding.h"
#include "runtime/interrupts.h"
#include "sql/context/settings/settings.h"
#include "sql/context/statement_context.h"
#include "sql/syntax/scanner.h"

namespace pgwisp {
namespace {

bool escapes_a_quote(std::string_view string) {
  for (std::size_t at = string.find('\\'); at != std::string_view::npos; at = string.find('\\', at + 2)) {
    if (string.substr(at + 1).starts_with('\'')) return true;
  }
  return false;
}

}  // namespace

void check_backslash_quotes(std::string_view text, StatementContext& session) {
  const std::string_view mode = session.settings()[Setting::backslash_quote].text;
  if (mode == "on" || (mode != "off" && session.settings()[Setting::client_encoding].encoding->is_server_encoding()))
    return;
  syntax::Scanner scanner(text);
  // The first piece of the string at hand.
  syntax::Token first;
  for (syntax::Token token = scanner.next_significant(); token.kind != syntax::Token::end_of_text;
       token = scanner.next_significant()) {
    check_interrupts();
    if (token.kind != syntax::Token::continuation) first = token;
    if (first.kind == syntax::Token::escape_string && escapes_a_quote(token.in(text))) {
      throw SqlError(SqlState::nonstandard_use_of_escape_character, R"(unsafe use of \' in a string literal)")
          .hint("Write a quote inside a string as ''.")
          .at(static_cast<int>(first.start));
    }
  }
}

}  // namespace pgwisp
