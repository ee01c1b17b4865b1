#include "sql/context/interruptions.h"

#include <algorithm>

#include "base/sql_error.h"
#include "runtime/task_memory.h"
#include "sql/context/fork_reset.h"

namespace pgwisp {

Deadline Interruptions::after(int milliseconds) {
  return std::chrono::steady_clock::now() + std::chrono::milliseconds(milliseconds);
}

Deadline Interruptions::next_deadline() const {
  if (ignores_all_) return Deadline::max();
  return std::min(transaction_deadline_, is_busy_ ? statement_deadline_ : idle_deadline_);
}

void Interruptions::serve_signals() {
  if (ignores_all_) return;
  if ((link_.pending_signals() & SessionLink::terminate) != 0) {
    throw SqlError(SqlState::admin_shutdown, "terminating connection due to administrator command").fatal();
  }
  if (link_.take(SessionLink::give_way)) give_way_(is_busy_);
  if (link_.take(SessionLink::cancel) && is_busy_)
    throw SqlError(SqlState::query_canceled, "canceling statement due to user request");
}

void Interruptions::serve_signals_before_message() {
  serve_signals();
  if (link_.take(SessionLink::has_given_way)) throw lost_to_reset();
}

void Interruptions::serve_statement_timer() {
  if (std::chrono::steady_clock::now() < statement_deadline_) return;
  stop_statement_timer();
  throw SqlError(SqlState::query_canceled, "canceling statement due to statement timeout");
}

void Interruptions::serve() {
  if (link_.pending_signals() != 0) serve_signals();
  if (is_busy_ && !ignores_all_) check_overdraft();
  const Deadline deadline = next_deadline();
  if (deadline == Deadline::max() || std::chrono::steady_clock::now() < deadline) return;
  if (deadline == transaction_deadline_)
    throw SqlError(SqlState::transaction_timeout, "terminating connection due to transaction timeout").fatal();
  if (is_busy_) return serve_statement_timer();
  idle_deadline_ = Deadline::max();
  if (idles_in_transaction_) {
    throw SqlError(SqlState::idle_in_transaction_session_timeout,
                   "terminating connection due to idle-in-transaction timeout")
        .fatal();
  }
  throw SqlError(SqlState::idle_session_timeout, "terminating connection due to idle-session timeout").fatal();
}

}  // namespace pgwisp
