#include "sql/session/session.h"

#include "protocol/backend.h"
#include "sql/commands/ddl.h"
#include "sql/commands/events/changes.h"
#include "sql/session/message_scope.h"
#include "sql/session/session_state.h"
#include "sql/session/start_up.h"
#include "types/time/timestamp.h"

namespace pgwisp {
namespace {

/// The exception that is being handled, as an error for the client.
Diagnostic current_error() {
  try {
    throw;
  } catch (const SqlError& error) {
    return error.fields();
  } catch (const std::bad_alloc&) {
    return {.state = SqlState::out_of_memory, .message = "out of memory"};
  } catch (const std::exception& error) {
    return {.message = error.what()};
  } catch (...) {
    return {.message = "unknown exception"};
  }
}

void drop_temporary_schema(SessionState& session) {
  session.control().start_statement();
  session.control().set_read_only(false);
  session.transaction().locks().lock_timeout = {};
  drop_temporary_objects(session);
  session.control().commit_implicit();
}

}  // namespace

Session::Session(Instance& instance, ClientChannel& client, SessionOptions options) {
  try {
    state_ = std::make_unique<SessionState>(instance, client, std::move(options));
    apply_start_up_settings(*state_);
    state_->reporter().report_settings();
    protocol::write_backend_key_data(client.output(), process_id(), state_->link().secret_key());
  } catch (SqlError& error) {
    error.fatal();
    throw;
  }
}

Session::~Session() {
  SessionState& session = *state_;
  session.interruptions().ignore_all();
  session.reporter().set_text({});
  session.portals().fail_running();
  session.control().roll_back();
  if (!session.connection().has_temporary_objects) return;
  try {
    drop_temporary_schema(session);
  } catch (const std::exception& error) {
    session.log(Severity::warning, fmt::format("could not drop temporary objects: {}", error.what()));
  }
}

void Session::finish_login() {
  if (!changes::login_events.apply()) return;
  SessionState& session = *state_;
  const MessageScope message(session);
  session.control().start_statement();
  fire_login_triggers(session);
  session.control().commit_implicit();
}

void Session::ready_for_query() {
  using State = TransactionControl::State;
  using Status = protocol::TransactionStatus;
  SessionState& session = *state_;
  session.reporter().set_text({});
  session.statements().transient().clear();
  session.statements().free_dropped();
  session.scratch().reset();
  session.apply_settings();
  session.reporter().report_notifications();
  session.reporter().report_settings();

  Status status = Status::idle;
  SessionLink::State shown = SessionLink::State::idle;
  if (session.control().state() == State::block) {
    status = Status::in_block;
    shown = SessionLink::State::in_transaction;
  } else if (session.control().state() == State::failed) {
    status = Status::failed;
    shown = SessionLink::State::in_failed_transaction;
  }
  protocol::write_ready_for_query(session.output(), status);
  session.link().note_state(shown, current_timestamp());
  const bool in_transaction = status != Status::idle;
  const Setting timeout = in_transaction ? Setting::idle_in_transaction_session_timeout : Setting::idle_session_timeout;
  session.interruptions().stop_statement_timer();
  session.interruptions().start_idle_timer(session.settings().integer(timeout), in_transaction);
}

bool Session::report_error() noexcept {
  SessionState& session = *state_;
  bool can_go_on = false;
  try {
    Diagnostic error = current_error();
    if (session.settings().integer(Setting::exit_on_error) != 0) error.severity = Severity::fatal;
    const bool is_fatal = error.severity == Severity::fatal;
    session.reporter().error(std::move(error));
    can_go_on = !is_fatal;
  } catch (const std::exception&) {
    can_go_on = false;  // the client would wait for ever for an error that could not be written
  }
  session.reporter().set_text({});
  session.statement_log().forget();
  session.interruptions().stop_statement_timer();
  if (!can_go_on) session.interruptions().ignore_all();
  session.control().fail();
  return can_go_on;
}

const Diagnostic& Session::last_error() const { return state_->reporter().last_error(); }

void Session::serve_interrupts() { state_->interruptions().serve(); }

Deadline Session::next_deadline() const { return state_->interruptions().next_deadline(); }

void Session::deliver_notifications() {
  if (!state_->link().is_active()) state_->reporter().report_notifications();
}

std::int32_t Session::process_id() const { return state_->link().process_id(); }

}  // namespace pgwisp
