#pragma once

#include "protocol/backend.h"
#include "sql/session/session_state.h"
#include "sql/statements/string_syntax.h"

namespace pgwisp {

/// Lasts while a session handles one message.
class MessageScope {
 public:
  explicit MessageScope(SessionState& session) : session_(session) {
    session.reporter().set_text({});
    session.interruptions().start_message();
    session.scratch().reset();
    session.class_functions().attach();
    ControlledSources::attach(&session.sources());
  }
  MessageScope(const MessageScope&) = delete;
  MessageScope& operator=(const MessageScope&) = delete;
  ~MessageScope() {
    session_.release_spare_snapshot();
    session_.interruptions().end_message();
  }

  /// The client's bytes in UTF-8, valid until the scratch arena is reset.
  std::string_view decode(std::string_view bytes) const {
    return bytes.empty() ? bytes : session_.encoding().decode(bytes, session_.scratch());
  }

  /// Gives a statement the text that the client sent, and shows that to other sessions.
  void take_text(PreparedStatement& statement, std::string_view bytes) const {
    statement.set_text(decode(bytes));
    session_.note_statement(statement.text());
    if (session_.settings().integer(Setting::standard_conforming_strings) != 0) [[likely]]
      return;
    const std::optional<std::string> changed = with_standard_strings(statement.text(), session_);
    if (!changed) return;
    statement.set_text(*changed);
    session_.reporter().set_text(statement.text());
  }

  /// Starts the statement timeout, and a transaction if none is open.
  void start_statement() const {
    session_.interruptions().start_statement_timer(session_.settings().integer(Setting::statement_timeout));
    session_.control().start_statement();
  }

  void complete(const Completion& completion) const {
    if (completion.rows) {
      protocol::write_command_complete(session_.output(), completion.command, *completion.rows);
    } else {
      protocol::write_command_complete(session_.output(), completion.command);
    }
  }

  void reply(protocol::Backend message) const { protocol::write_message(session_.output(), message); }

 private:
  SessionState& session_;
};

}  // namespace pgwisp
