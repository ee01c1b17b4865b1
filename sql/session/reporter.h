#pragma once

#include <string>
#include <vector>

#include "base/sql_error.h"

namespace pgwisp {

class SessionState;

/// What a session tells its client beside results: notices, errors, changed settings and notifications.
class Reporter {
 public:
  explicit Reporter(SessionState& session) : session_(session) {}

  /// The text that locations refer to. It must last until another is set.
  void set_text(std::string_view text) { text_ = text; }
  std::string_view text() const { return text_; }

  void notice(const Diagnostic& notice);
  /// Counts those that the client did not want too.
  std::uint64_t notice_count() const { return notice_count_; }
  void error(Diagnostic error);
  const Diagnostic& last_error() const { return last_error_; }

  void report_settings();
  void report_notifications();

 private:
  void write(const Diagnostic& diagnostic);

  SessionState& session_;
  std::string_view text_;
  std::uint64_t notice_count_ = 0;
  Diagnostic last_error_;
  /// The values that the client last heard, and the version of the settings then.
  std::vector<std::string> reported_;
  std::uint64_t reported_version_ = 0;
};

}  // namespace pgwisp
