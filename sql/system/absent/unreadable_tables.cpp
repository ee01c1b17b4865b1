#include "base/sql_error.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"

/// Tables and views whose columns are known, but not their rows. To show them as empty would be a wrong answer.
namespace pgwisp::system_tables {
namespace {

void refuse_reading(SystemRows& rows) {
  throw not_supported(fmt::format("reading the system relation {}", rows.table().name));
}

constexpr SystemTable unreadable_table_list[] = {
    {12110, "pg_file_settings", 12112, 12111,
     "sourcefile text, sourceline int4, seqno int4, name text, setting text, applied bool, error text", refuse_reading},
    {12114, "pg_hba_file_rules", 12116, 12115,
     "rule_number int4 since 16, file_name text since 16, line_number int4, type text, database _text, "
     "user_name _text, address text, netmask text, auth_method text, options _text, error text",
     refuse_reading},
    {12130, "pg_config", 12132, 12131, "name text, setting text", refuse_reading},
    {12138, "pg_backend_memory_contexts", 12140, 12139,
     "name text, ident text, parent text until 17, type text since 18, level int4, path _int4 since 18, "
     "total_bytes int8, total_nblocks int8, free_bytes int8, free_chunks int8, used_bytes int8",
     refuse_reading},
    {13391, "sql_features", 13393, 13392,
     "feature_id character_data?, feature_name character_data?, sub_feature_id character_data?, "
     "sub_feature_name character_data?, is_supported yes_or_no?, is_verified_by character_data?, "
     "comments character_data?",
     refuse_reading},
    {13396, "sql_implementation_info", 13398, 13397,
     "implementation_info_id character_data?, implementation_info_name character_data?, "
     "integer_value cardinal_number?, character_value character_data?, comments character_data?",
     refuse_reading},
    {13401, "sql_parts", 13403, 13402,
     "feature_id character_data?, feature_name character_data?, is_supported yes_or_no?, "
     "is_verified_by character_data?, comments character_data?",
     refuse_reading},
    {13406, "sql_sizing", 13408, 13407,
     "sizing_id cardinal_number?, sizing_name character_data?, supported_value cardinal_number?, "
     "comments character_data?",
     refuse_reading},
    {13488, "data_type_privileges", 13490, 13489,
     "object_catalog sql_identifier, object_schema sql_identifier, object_name sql_identifier, "
     "object_type character_data, dtd_identifier sql_identifier",
     refuse_reading},
    {13498, "_pg_foreign_table_columns", 13500, 13499, "nspname name, relname name, attname name, attfdwoptions _text",
     refuse_reading},
    {13507, "_pg_foreign_data_wrappers", 13509, 13508,
     "oid oid, fdwowner oid, fdwoptions _text, foreign_data_wrapper_catalog sql_identifier, "
     "foreign_data_wrapper_name sql_identifier, authorization_identifier sql_identifier, "
     "foreign_data_wrapper_language character_data",
     refuse_reading},
    {13519, "_pg_foreign_servers", 13521, 13520,
     "oid oid, srvoptions _text, foreign_server_catalog sql_identifier, foreign_server_name sql_identifier, "
     "foreign_data_wrapper_catalog sql_identifier, foreign_data_wrapper_name sql_identifier, "
     "foreign_server_type character_data, foreign_server_version character_data, "
     "authorization_identifier sql_identifier",
     refuse_reading},
    {13532, "_pg_foreign_tables", 13534, 13533,
     "foreign_table_catalog sql_identifier, foreign_table_schema sql_identifier, foreign_table_name sql_identifier, "
     "ftoptions _text, foreign_server_catalog sql_identifier, foreign_server_name sql_identifier, "
     "authorization_identifier sql_identifier",
     refuse_reading},
    {13545, "_pg_user_mappings", 13547, 13546,
     "oid oid, umoptions _text, umuser oid, authorization_identifier sql_identifier, "
     "foreign_server_catalog sql_identifier, foreign_server_name sql_identifier, srvowner sql_identifier",
     refuse_reading},
};

}  // namespace

constinit const Group unreadable_tables = unreadable_table_list;

}  // namespace pgwisp::system_tables
