#pragma once

#include <chrono>
#include <optional>

#include "base/sql_error.h"
#include "catalog/activity/statement_history.h"
#include "types/time/timestamp.h"

namespace pgwisp {

class Portal;
class SessionState;
struct CompiledStatement;

/// What a session writes to the server's log, and to its database's `pgwisp_statements`.
class StatementLog {
 public:
  explicit StatementLog(SessionState& session) : session_(session) {}

  /// Logs the client's text if `log_statement` asks for its kind, and returns whether it did.
  bool log_statement(const CompiledStatement& statement);
  /// Logs the client's text if it has run for `log_min_duration_statement`.
  void log_duration();

  /// A portal is about to run. It must last until `release_portal` or `forget`.
  void note_start(const Portal& portal);
  void release_portal() { portal_ = nullptr; }
  void note_finish(std::optional<std::uint64_t> rows) {
    if (running_) [[unlikely]]
      add_to_history(rows);
  }
  /// Follows each error.
  void forget() {
    portal_ = nullptr;
    running_.reset();
  }
  void note_error(const Diagnostic& error);

  void log(Severity severity, std::string_view message);

 private:
  using Clock = std::chrono::steady_clock;
  using Values = std::vector<std::optional<std::string>>;
  struct Line {
    std::string_view label;
    std::string text;
  };

  Values bound_values() const;
  /// With the bound values, if there are any.
  void log_with_values(std::string message);
  /// Leaves out the lines that have no text, but for the first.
  void write(SqlState state, std::initializer_list<Line> lines);
  void start_entry(std::string_view text);
  void add_to_history(std::optional<std::uint64_t> rows);

  SessionState& session_;
  const Portal* portal_ = nullptr;
  /// Set while a statement that is to go into the history runs.
  std::optional<catalog::PastStatement> running_;
  Clock::time_point running_since_;
  std::int64_t session_start_ = current_timestamp();
  std::uint64_t lines_written_ = 0;
};

}  // namespace pgwisp
