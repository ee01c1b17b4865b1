#include "sql/session/trapped_statements.h"

#include <algorithm>

#include "base/ascii.h"
#include "runtime/interrupts.h"
#include "sql/commands/utility/utility.h"
#include "sql/session/session_state.h"
#include "sql/syntax/scanner.h"
#include "sql/system/session/test_controls.h"

namespace pgwisp {
namespace {

struct KnownFault {
  std::string_view code;
  std::string_view message;
  bool ends_connection = false;
};

/// The errors whose message clients match on, or that PostgreSQL raises only as it ends the connection.
constexpr KnownFault known_faults[] = {
    {"23505", "duplicate key value violates unique constraint"},
    {"25P03", "terminating connection due to idle-in-transaction timeout", true},
    {"25P04", "terminating connection due to transaction timeout", true},
    {"40001", "could not serialize access due to concurrent update"},
    {"40P01", "deadlock detected"},
    {"53200", "out of memory"},
    {"53300", "sorry, too many clients already", true},
    {"55P03", "canceling statement due to lock timeout"},
    {"57014", "canceling statement due to statement timeout"},
    {"57P01", "terminating connection due to administrator command", true},
    {"57P02", "terminating connection because of crash of another server process", true},
    {"57P03", "the database system is shutting down", true},
    {"57P04", "terminating connection because the database was dropped", true},
    {"57P05", "terminating connection due to idle-session timeout", true},
};

SqlError error_of(const catalog::Trap& fault) {
  const std::string code = sql_state_code(*fault.error);
  KnownFault kind{code, "the statement was made to fail"};
  if (code.starts_with("08")) kind = {code, "connection to client lost", true};
  if (const auto* known = std::ranges::find(known_faults, code, &KnownFault::code); known != std::end(known_faults))
    kind = *known;
  SqlError error(*fault.error, "{}", kind.message);
  error.detail("pgwisp_fail() was called with the pattern \"{}\".", fault.pattern);
  return kind.ends_connection ? error.fatal() : error;
}

/// What patterns see of a statement: none of the blanks and semicolons around it.
std::string_view bare_statement(std::string_view text) {
  constexpr std::string_view padding = " \t\n\r\f\v;";
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

/// Such a statement often holds a pattern that is set already, and may be the only way out of a pause.
bool calls_test_control(std::string_view text) {
  using syntax::Token;
  check_stack_depth();
  const bool is_code_block = ascii::equal_ignoring_case(syntax::Scanner(text).next_significant().in(text), "do");
  syntax::Scanner scanner(text);
  for (Token name, next; (next = scanner.next_significant()).kind != Token::end_of_text; name = next) {
    check_interrupts();
    if (is_code_block && next.kind == Token::dollar_string) {
      const std::string_view quoted = next.in(text);
      if (calls_test_control(quoted.substr(quoted.find('$', 1) + 1))) return true;
    }
    if (next.in(text) != "(") continue;
    if (name.kind == Token::word && is_test_control(ascii::to_lower(name.in(text)))) return true;
    if (name.kind == Token::quoted_name && is_test_control(syntax::unquoted_name(name.in(text)))) return true;
  }
  return false;
}

/// The faults, or else the pauses, that match. Other sessions may use them up first.
std::vector<catalog::TrapPtr> traps_for(std::string_view text, bool wants_faults, SessionState& session) {
  text = bare_statement(text);
  std::vector<catalog::TrapPtr> traps = session.traps().list();
  std::erase_if(traps, [&](const catalog::TrapPtr& trap) {
    return text.empty() || trap->error.has_value() != wants_faults || !matches_trap(text, trap->pattern, session);
  });
  if (!traps.empty() && calls_test_control(text)) traps.clear();
  return traps;
}

bool ends_transaction(const CompiledStatement& statement) {
  using Command = syntax::TransactionCommand;
  const auto* command = utility_as<Command>(statement);
  return command != nullptr &&
         (command->kind == Command::commit || command->kind == Command::rollback || command->kind == Command::prepare);
}

}  // namespace

void pause_if_asked(std::string_view text, SessionState& session) {
  if (session.control().has_failed()) return;
  for (const catalog::TrapPtr& pause : traps_for(text, false, session)) {
    const ShownWait shown(session.link(), SessionLink::Wait::pause);
    if (session.traps().hold(pause)) return session.catalog().refresh();
  }
}

void fail_if_asked(std::string_view text, const CompiledStatement& statement, SessionState& session) {
  for (const catalog::TrapPtr& fault : traps_for(text, true, session)) {
    if (!session.traps().spring(fault)) continue;
    if (ends_transaction(statement)) session.control().leave_block();
    throw error_of(*fault);
  }
}

}  // namespace pgwisp
