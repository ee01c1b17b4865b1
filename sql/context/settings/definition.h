#pragma once

#include <optional>

#include "types/setting.h"

namespace pgwisp {

/// The settings that the session itself reads, in the order of `active_settings()`.
enum class Setting : std::uint8_t {
  application_name,
  array_nulls,
  backslash_quote,
  bytea_output,
  client_encoding,
  client_min_messages,
  date_style,
  deadlock_timeout,
  default_transaction_deferrable,
  default_transaction_isolation,
  default_transaction_read_only,
  enable_bitmapscan,
  enable_hashjoin,
  enable_indexscan,
  enable_mergejoin,
  enable_nestloop,
  enable_seqscan,
  enable_sort,
  exit_on_error,
  extra_float_digits,
  idle_in_transaction_session_timeout,
  idle_session_timeout,
  interval_style,
  is_superuser,
  lc_collate,
  lc_ctype,
  lc_monetary,
  lc_numeric,
  lc_time,
  lock_timeout,
  log_line_prefix,
  log_min_duration_statement,
  log_statement,
  max_connections,
  restrict_nonsystem_relation_kind,
  role,
  row_order,
  row_security,
  search_path,
  seed,
  session_authorization,
  session_replication_role,
  standard_conforming_strings,
  statement_timeout,
  time_zone,
  track_activities,
  track_activity_query_size,
  track_statements,
  transaction_deferrable,
  transaction_isolation,
  transaction_read_only,
  xmlbinary,
  xmloption,
  count,
};

/// The settings that change or report how pgwisp behaves; the first are those of `Setting`.
std::span<const SettingDefinition> active_settings();
/// Those that tune what pgwisp does not have. They are checked, stored and shown.
std::span<const SettingDefinition> inert_settings();
/// The active settings, those of each extension, and last the inert ones. They include those of other versions.
std::span<const std::span<const SettingDefinition>> setting_tables();

inline const SettingDefinition& definition_of(Setting setting) {
  return active_settings()[static_cast<std::size_t>(setting)];
}
/// Ignores case; null if the chosen version has none.
const SettingDefinition* find_setting(std::string_view name);
/// For a name that the chosen version lacks.
std::optional<Versions> versions_with_setting(std::string_view name);

}  // namespace pgwisp
