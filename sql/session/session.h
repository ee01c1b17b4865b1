#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/task.h"
#include "sql/context/session_access.h"

namespace pgwisp {

class ClientChannel;
class Instance;
class SessionState;
struct Diagnostic;

/// One client's conversation with the server: its settings, transaction, prepared statements and portals.
///
/// Each message's method appends the replies to the channel's buffer, in the client's encoding. When one
/// throws, call `report_error`, and then end the connection or skip to Sync. A session belongs to the task
/// that made it; other threads reach it through `Instance`.
class Session {
 public:
  /// Connects to the database and applies the parameters, then writes ParameterStatus and BackendKeyData.
  /// Throws a fatal `SqlError`, for the caller to send. `instance` and `client` must outlive the session.
  Session(Instance& instance, ClientChannel& client, SessionOptions options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  /// Rolls back, frees all locks and drops temporary objects.
  ~Session();

  /// Fires the database's login triggers. Call it before the first `ready_for_query`; an error must end the session.
  void finish_login();

  /// Query: `text` is in the client's encoding and has no terminator. Follow it with `ready_for_query`.
  void simple_query(std::string_view text);

  /// These take a message's body, which need not outlive the call.
  void parse(std::string_view body);
  void bind(std::string_view body);
  void describe(std::string_view body);
  void execute(std::string_view body);
  void close(std::string_view body);
  /// Follow it with `ready_for_query`.
  void function_call(std::string_view body);
  /// Fetches into the processor's cache the rows that some of the messages in `input`, which are yet to be handled,
  /// will look up. Returns the number of messages that it has covered.
  std::size_t look_ahead(std::string_view input);
  /// Commits the implicit transaction, which can fail. Follow it with `ready_for_query` either way.
  void sync();

  /// Writes changed settings, notifications and ReadyForQuery. The session is idle until the next message.
  void ready_for_query();

  /// Call inside a `catch (...)`. Fails the transaction, logs the exception and writes its ErrorResponse.
  /// Returns whether the connection can go on.
  bool report_error() noexcept;
  /// The error that was last reported, in UTF-8, with its byte location in the statement's text.
  const Diagnostic& last_error() const;

  /// For the task's `serve_interrupts`: raises a pending termination, cancel or timeout. Call it also
  /// whenever a wait for the client ends.
  void serve_interrupts();
  /// When the next timeout is due, or `Deadline::max()`. The task must not stay suspended past it.
  Deadline next_deadline() const;
  /// Writes the notifications that an idle session has received. Call it, and flush, when the task is woken
  /// while it waits for the next message.
  void deliver_notifications();

  std::int32_t process_id() const;

 private:
  std::unique_ptr<SessionState> state_;
};

}  // namespace pgwisp
