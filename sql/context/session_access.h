#pragma once

#include <utility>

#include "sql/context/session_rows.h"
#include "types/datum.h"

namespace pgwisp {

enum class Severity : std::uint8_t;
class Instance;
class Listener;
class SessionLink;
class TransactionResources;

/// Who connects, once authenticated.
struct SessionOptions {
  std::string user;
  std::string database;
  /// The other start-up parameters, `options` among them, as the client sent them.
  std::vector<std::pair<std::string, std::string>> parameters;
  /// The two ends of a TCP connection; empty for any other.
  std::string client_address;
  int client_port = 0;
  std::string server_address;
  int server_port = 0;
  std::optional<Encryption> encryption;
  /// As `pg_hba.conf` calls it; empty if the client did not have to prove who it is.
  std::string_view authentication;
  std::size_t cancel_key_size = 4;
};

/// A session as SQL's own functions and system views see and steer it.
class SessionAccess {
 public:
  virtual Instance& instance() const = 0;
  virtual const SessionOptions& options() const = 0;
  virtual SessionLink& link() = 0;
  virtual Listener& listener() = 0;
  virtual TransactionResources& resources() = 0;
  /// What the client sent last.
  virtual std::string_view statement_text() const = 0;
  /// Writes to the server's log, as a line of this session's.
  virtual void log(Severity severity, std::string_view message) = 0;
  /// Raises a pending termination, cancel or timeout.
  virtual void serve_interrupts() = 0;
  /// Has the fork reset as soon as the statement has ended. Raises 25001 in a routine.
  virtual void request_reset() = 0;
  /// Starts the transaction's timer unless it is running; 0 stops it.
  virtual void time_transaction(int milliseconds) noexcept = 0;
  /// `set_config`: with no value, it resets the setting. Returns the new value as SHOW prints it.
  virtual std::string set_config(std::string_view name, std::optional<std::string_view> value, bool is_local) = 0;
  /// The ctid that the cursor's row had in the table, with its tableoid as the second word; or NULL.
  virtual Datum cursor_position(std::string_view cursor, Oid table) = 0;

  virtual std::vector<SettingRow> setting_rows() = 0;
  virtual std::vector<ActivityRow> activity_rows() = 0;
  virtual std::vector<PreparedStatementRow> prepared_statement_rows() = 0;
  virtual std::vector<CursorRow> cursor_rows() = 0;

 protected:
  ~SessionAccess() = default;
};

}  // namespace pgwisp
