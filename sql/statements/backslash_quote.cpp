#include "sql/statements/backslash_quote.h"

#include "base/sql_error.h"
#include "conversion/encoding.h"
#include "runtime/interrupts.h"
#include "sql/context/settings/settings.h"
#include "sql/context/statement_context.h"
#include "sql/syntax/tokens.h"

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
  for (std::string_view rest = text; !rest.empty();) {
    check_interrupts();
    const std::string_view token = rest.substr(0, tokens::first_length(rest));
    if (tokens::starts_escape_string(token) && escapes_a_quote(token)) {
      throw SqlError(SqlState::nonstandard_use_of_escape_character, R"(unsafe use of \' in a string literal)")
          .hint("Write a quote inside a string as ''.")
          .at(static_cast<int>(text.size() - rest.size()));
    }
    rest.remove_prefix(token.size());
  }
}

}  // namespace pgwisp
