#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "types/oid.h"

/// What the system views show of sessions. Times are microseconds since 2000-01-01 00:00 UTC.
namespace pgwisp {

/// A row of `pg_settings`.
struct SettingRow {
  std::string name;
  std::string setting;
  std::optional<std::string> unit;
  std::string category;
  std::string context;
  std::string vartype;
  std::string source;
  std::optional<std::string> min_value;
  std::optional<std::string> max_value;
  std::vector<std::string> enum_values;
  std::string boot_value;
  std::string reset_value;
  bool awaits_restart = false;
};

/// How a connection is encrypted. The names are constants of the TLS library.
struct Encryption {
  std::string_view version;
  std::string_view cipher;
  int bits = 0;
};

/// A row of `pg_stat_activity`.
struct ActivityRow {
  Oid database = oid::none;
  std::int32_t process_id = 0;
  Oid user = oid::none;
  std::string application_name;
  /// Empty unless the connection is over TCP.
  std::string client_address;
  int client_port = 0;
  std::int64_t backend_start = 0;
  std::optional<std::int64_t> transaction_start;
  std::optional<std::int64_t> query_start;
  std::optional<std::int64_t> state_change;
  std::optional<std::string> wait_event_type;
  std::optional<std::string> wait_event;
  std::string state;
  std::string query;
  std::optional<Encryption> encryption;
};

/// A row of `pg_prepared_statements`.
struct PreparedStatementRow {
  std::string name;
  std::string statement;
  std::int64_t prepare_time = 0;
  std::vector<Oid> parameter_types;
  bool from_sql = false;
  std::int64_t runs = 0;
  /// None if it returns no rows.
  std::optional<std::vector<Oid>> result_types;
};

/// A row of `pg_cursors`.
struct CursorRow {
  std::string name;
  std::string statement;
  bool is_holdable = false;
  bool is_binary = false;
  bool is_scrollable = false;
  std::int64_t creation_time = 0;
};

}  // namespace pgwisp
