#include "catalog/built_in/missing_relations.h"

#include <algorithm>

namespace pgwisp::catalog {
namespace {

// clang-format off
constexpr std::string_view of_pg_catalog[] = {
    "pg_backend_memory_contexts", "pg_config", "pg_file_settings", "pg_hba_file_rules", "pg_ident_file_mappings",
    "pg_replication_origin", "pg_replication_origin_status", "pg_shmem_allocations",
    "pg_stat_archiver", "pg_stat_bgwriter", "pg_stat_database_conflicts", "pg_stat_gssapi",
    "pg_stat_progress_analyze", "pg_stat_progress_basebackup", "pg_stat_progress_cluster", "pg_stat_progress_copy",
    "pg_stat_progress_create_index", "pg_stat_recovery_prefetch", "pg_stat_replication_slots", "pg_stat_slru",
    "pg_stat_ssl", "pg_stat_subscription_stats", "pg_stat_sys_indexes", "pg_stat_sys_tables",
    "pg_stat_user_functions", "pg_stat_wal", "pg_stat_xact_all_tables", "pg_stat_xact_sys_tables",
    "pg_stat_xact_user_functions", "pg_stat_xact_user_tables", "pg_statio_sys_indexes", "pg_statio_sys_sequences",
    "pg_statio_sys_tables", "pg_timezone_abbrevs"};

constexpr std::string_view of_information_schema[] = {
    "_pg_foreign_data_wrappers", "_pg_foreign_servers", "_pg_foreign_table_columns", "_pg_foreign_tables",
    "_pg_user_mappings", "administrable_role_authorizations", "check_constraint_routine_usage",
    "collation_character_set_applicability", "data_type_privileges", "domain_udt_usage", "role_udt_grants",
    "sql_features", "sql_implementation_info", "sql_parts", "sql_sizing", "transforms", "view_routine_usage"};
// clang-format on

}  // namespace

bool is_missing_relation(std::string_view schema, std::string_view name) {
  if (schema == "information_schema") return std::ranges::count(of_information_schema, name) != 0;
  return (schema.empty() || schema == "pg_catalog") && std::ranges::count(of_pg_catalog, name) != 0;
}

}  // namespace pgwisp::catalog
