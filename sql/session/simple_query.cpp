#include "runtime/interrupts.h"
#include "sql/commands/utility/utility.h"
#include "sql/output/row_writer.h"
#include "sql/session/message_scope.h"
#include "sql/session/trapped_statements.h"
#include "sql/statements/string_syntax.h"
#include "sql/statements/truncation_notices.h"

namespace pgwisp {
namespace {

/// FETCH from a BINARY cursor is the one way to get binary rows from a simple query.
bool fetches_binary(const CompiledStatement& statement, SessionState& session) {
  const auto* fetch = utility_as<syntax::Fetch>(statement);
  const Portal* cursor = fetch != nullptr ? session.portals().find(fetch->cursor) : nullptr;
  return cursor != nullptr && cursor->cursor_options().is_binary;
}

/// Sends the rows of rules' actions, each as a result of its own with no tag.
class SideResults final : public RowSink {
 public:
  explicit SideResults(SessionState& session) : session_(session) {}

  void accept(std::span<const Datum* const>) override {}

  RowSink* open_side_result(const Plan& plan) override {
    write_row_description(plan.columns, {}, session_);
    return &make_data_row_writer(plan.columns, {}, session_, session_.scratch());
  }

 private:
  SessionState& session_;
};

/// The last statement's transaction commits before its tag is sent, so that a failed commit is its error.
void run_statement(PreparedStatement& statement, bool is_last, const MessageScope& message, SessionState& session) {
  static constexpr std::int16_t all_binary[] = {1};
  if (session.traps().are_set()) fail_if_asked(statement.text(), *statement.compiled(), session);
  statement.make_runnable(session);
  Portal& portal = session.portals().create({});
  portal.open(statement);
  if (fetches_binary(portal.statement(), session)) portal.formats = all_binary;
  session.statement_log().note_start(portal);
  portal.start();
  if (portal.returns_rows()) portal.describe();
  SideResults side_results(session);
  const Completion completion = *portal.run(portal.returns_rows() ? portal.client_sink() : side_results, 0);
  session.statement_log().release_portal();
  session.portals().drop(portal);
  session.control().finish_statement();
  session.interruptions().stop_statement_timer();
  if (is_last) {
    session.control().set_implicit_block(false);
    session.control().commit_implicit();
  }
  session.statement_log().note_finish(completion.rows);
  message.complete(completion);
}

void run_several(const std::shared_ptr<const ParsedText>& parsed, const MessageScope& message, SessionState& session) {
  session.control().set_implicit_block(true);
  bool is_logged = false;
  PreparedStatement statement;
  for (const syntax::Statement& part : parsed->statements) {
    check_interrupts();
    session.scratch().reset();
    message.start_statement();
    if (session.traps().are_set()) pause_if_asked(part.text, session);
    statement.set_text(part.text);
    statement.compile_part(parsed, part, {}, Planning::required, session);
    is_logged = is_logged || session.statement_log().log_statement(*statement.compiled());
    run_statement(statement, &part == &parsed->statements.back(), message, session);
    if (session.output().size() >= ClientChannel::flush_threshold) session.client().flush();
  }
}

}  // namespace

void Session::simple_query(std::string_view text) {
  SessionState& session = *state_;
  const MessageScope message(session);
  PreparedStatement& statement = session.statements().transient();
  message.take_text(statement, text);
  session.statements().unnamed().clear();
  message.start_statement();

  // A pause comes before the cache, which takes the transaction's snapshot, but needs to know of several statements.
  const bool has_traps = session.traps().are_set();
  if (has_traps || !statement.load_cached({}, session)) {
    check_backslash_quotes(statement.text(), session);
    auto parsed = std::make_shared<const ParsedText>(statement.text());
    if (parsed->statements.empty()) {
      session.control().commit_implicit();
      message.reply(protocol::Backend::empty_query_response);
      return;
    }
    if (parsed->statements.size() > 1) {
      notify_of_truncations(statement.text(), session);
      run_several(parsed, message, session);
      session.statement_log().log_duration();
      return;
    }
    if (has_traps) pause_if_asked(statement.text(), session);
    if (!has_traps || !statement.load_cached({}, session))
      statement.compile_text(std::move(parsed), {}, Planning::required, session);
  }
  session.statement_log().log_statement(*statement.compiled());
  run_statement(statement, true, message, session);
  session.statement_log().log_duration();
}

}  // namespace pgwisp
