#pragma once

#include <functional>

#include "sql/context/directory.h"

namespace pgwisp {

/// Decides when a session's signals and timeouts strike. A cancel and the statement timeout count only while
/// a message is being handled, and the idle timeouts only between ReadyForQuery and the next message.
class Interruptions {
 public:
  /// `give_way` serves the signal of that name, and is told whether a message is being handled.
  Interruptions(SessionLink& link, std::function<void(bool is_busy)> give_way)
      : link_(link), give_way_(std::move(give_way)) {}

  void start_message() {
    if (link_.pending_signals() != 0) [[unlikely]]
      serve_signals_before_message();
    if (statement_deadline_ != Deadline::max()) [[unlikely]]
      serve_statement_timer();
    is_busy_ = true;
    idle_deadline_ = Deadline::max();
  }
  void end_message() { is_busy_ = false; }
  bool is_busy() const { return is_busy_; }

  /// A timeout of 0 is none. The timer runs on between messages until it is stopped, and the next one gets its error.
  void start_statement_timer(int milliseconds) {
    if (milliseconds > 0 && statement_deadline_ == Deadline::max()) statement_deadline_ = after(milliseconds);
  }
  void stop_statement_timer() { statement_deadline_ = Deadline::max(); }
  /// It counts whether or not the session is busy.
  void time_transaction(int milliseconds) {
    if (milliseconds == 0 || transaction_deadline_ == Deadline::max())
      transaction_deadline_ = milliseconds > 0 ? after(milliseconds) : Deadline::max();
  }
  void start_idle_timer(int milliseconds, bool in_transaction) {
    if (milliseconds > 0) idle_deadline_ = after(milliseconds);
    idles_in_transaction_ = in_transaction;
  }
  /// Lets a session that is ending clean up undisturbed.
  void ignore_all() { ignores_all_ = true; }

  void serve();
  Deadline next_deadline() const;

 private:
  static Deadline after(int milliseconds);
  void serve_signals();
  void serve_signals_before_message();
  void serve_statement_timer();

  SessionLink& link_;
  std::function<void(bool)> give_way_;
  Deadline statement_deadline_ = Deadline::max();
  Deadline transaction_deadline_ = Deadline::max();
  Deadline idle_deadline_ = Deadline::max();
  bool is_busy_ = false;
  bool idles_in_transaction_ = false;
  bool ignores_all_ = false;
};

}  // namespace pgwisp
