#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/sql_error.h"

/// The form of the server's log.
namespace pgwisp {

struct SettingValue;

/// The session that a line is about.
struct LogOrigin {
  std::int32_t process_id = 0;
  std::string_view user;
  std::string_view database;
  std::string_view application;
  /// Empty unless the connection is over TCP.
  std::string_view address;
  int port = 0;
  /// Microseconds since 2000-01-01 00:00 UTC.
  std::int64_t session_start = 0;
  std::uint64_t transaction = 0;
  std::uint64_t line_number = 0;
  SqlState state = SqlState::successful_completion;
};

/// The prefix for lines until `log_line_prefix` is set: its default, and then the user and the database.
inline constexpr std::string_view unset_log_prefix = "%m [%p] %q%u@%d ";
std::string_view log_prefix(const SettingValue& log_line_prefix);

/// Such as "ERROR".
std::string_view log_label(Severity severity);

/// With its control characters escaped, and all that is not ASCII unless it is UTF-8.
std::string printable(std::string_view text);

/// One line with no end, which is `printable`. `origin` is null for a line of the server's own.
std::string log_line(std::string_view prefix, const LogOrigin* origin, std::string_view label,
                     std::string_view message);

}  // namespace pgwisp
