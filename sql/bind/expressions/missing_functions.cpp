#include "sql/bind/expressions/missing_functions.h"

#include <string>

namespace pgwisp::binding {
namespace {

/// Those that users call; PostgreSQL's support functions for its operators, indexes and aggregates are left out.
constexpr std::string_view missing_names =
    " amvalidate area array_to_tsvector bittypmodin bound_box box bpchartypmodin btequalimage btvarstrequalimage "
    "cash_cmp cash_words center circle currtid2 cursor_to_xml cursor_to_xmlschema database_to_xml "
    "database_to_xml_and_xmlschema database_to_xmlschema datemultirange daterange_canonical daterange_subdiff "
    "diagonal diameter fmgr_c_validator fmgr_internal_validator fmgr_sql_validator get_current_ts_config "
    "has_foreign_data_wrapper_privilege has_language_privilege has_parameter_privilege has_server_privilege "
    "has_tablespace_privilege hash_aclitem hash_array hash_multirange hash_numeric hash_range hash_record hashchar "
    "hashenum hashfloat4 hashfloat8 hashinet hashint2 hashint4 hashint8 hashmacaddr hashmacaddr8 hashoid "
    "hashoidvector hashtid height int2int4_sum int4multirange int4range_canonical int4range_subdiff int8_sum "
    "int8multirange int8range_canonical int8range_subdiff interval_hash interval_hash_extended intervaltypmodin "
    "isclosed ishorizontal isopen isparallel isperp isvertical json_to_tsvector jsonb_hash jsonb_hash_extended "
    "jsonb_to_tsvector line lo_close lo_creat lo_create lo_export lo_from_bytea lo_get lo_import lo_lseek "
    "lo_lseek64 lo_open lo_put lo_tell lo_tell64 lo_truncate lo_truncate64 lo_unlink loread lowrite lseg "
    "macaddr8_cmp macaddr_cmp money multirange multirange_cmp mxid_age nameconcatoid network_cmp npoints "
    "numerictypmodin nummultirange numnode numrange_subdiff path pclose "
    "pg_available_extension_versions pg_available_extensions pg_backup_start pg_backup_stop "
    "pg_collation_actual_version pg_column_compression "
    "pg_config pg_control_checkpoint pg_control_init pg_control_recovery pg_control_system "
    "pg_copy_logical_replication_slot pg_copy_physical_replication_slot pg_create_logical_replication_slot "
    "pg_create_physical_replication_slot pg_create_restore_point pg_current_logfile pg_current_snapshot "
    "pg_current_wal_flush_lsn pg_current_wal_insert_lsn pg_current_wal_lsn pg_cursor "
    "pg_database_collation_actual_version pg_drop_replication_slot pg_event_trigger_ddl_commands "
    "pg_event_trigger_dropped_objects pg_event_trigger_table_rewrite_oid pg_event_trigger_table_rewrite_reason "
    "pg_export_snapshot pg_extension_config_dump pg_extension_update_paths pg_filenode_relation "
    "pg_get_backend_memory_contexts pg_get_catalog_foreign_keys pg_get_multixact_members pg_get_object_address "
    "pg_get_publication_tables pg_get_replication_slots pg_get_shmem_allocations "
    "pg_get_statisticsobjdef_expressions pg_get_wal_replay_pause_state pg_get_wal_resource_managers "
    "pg_hba_file_rules pg_ident_file_mappings pg_identify_object pg_identify_object_as_address "
    "pg_import_system_collations "
    "pg_indexam_progress_phasename pg_is_wal_replay_paused pg_jit_available pg_last_committed_xact "
    "pg_last_wal_receive_lsn pg_last_wal_replay_lsn pg_last_xact_replay_timestamp pg_lock_status "
    "pg_log_backend_memory_contexts pg_logical_emit_message pg_logical_slot_get_binary_changes "
    "pg_logical_slot_get_changes pg_logical_slot_peek_binary_changes pg_logical_slot_peek_changes "
    "pg_ls_archive_statusdir pg_ls_dir pg_ls_logdir pg_ls_logicalmapdir pg_ls_logicalsnapdir pg_ls_replslotdir "
    "pg_ls_tmpdir pg_ls_waldir pg_lsn pg_lsn_cmp pg_lsn_hash pg_lsn_hash_extended pg_mcv_list_items pg_nextoid "
    "pg_partition_root pg_partition_tree "
    "pg_prepared_statement pg_prepared_xact pg_promote pg_read_binary_file pg_read_file pg_read_file_old "
    "pg_relation_filepath pg_reload_conf "
    "pg_replication_origin_advance pg_replication_origin_create pg_replication_origin_drop "
    "pg_replication_origin_oid pg_replication_origin_progress pg_replication_origin_session_is_setup "
    "pg_replication_origin_session_progress pg_replication_origin_session_reset pg_replication_origin_session_setup "
    "pg_replication_origin_xact_reset pg_replication_origin_xact_setup pg_replication_slot_advance "
    "pg_rotate_logfile pg_rotate_logfile_old pg_safe_snapshot_blocking_pids pg_sequence_parameters "
    "pg_settings_get_flags pg_show_all_file_settings pg_show_all_settings pg_show_replication_origin_status "
    "pg_snapshot_xip pg_snapshot_xmax pg_snapshot_xmin pg_stat_clear_snapshot pg_stat_file pg_stat_force_next_flush "
    "pg_stat_have_stats pg_stat_reset pg_stat_reset_replication_slot pg_stat_reset_shared "
    "pg_stat_reset_single_function_counters pg_stat_reset_single_table_counters pg_stat_reset_slru "
    "pg_stat_reset_subscription_stats pg_stop_making_pinned_objects pg_switch_wal "
    "pg_tablespace_databases pg_tablespace_size pg_timezone_abbrevs pg_timezone_names "
    "pg_visible_in_snapshot pg_wal_lsn_diff pg_wal_replay_pause pg_wal_replay_resume pg_walfile_name "
    "pg_walfile_name_offset pg_xact_commit_timestamp pg_xact_commit_timestamp_origin pg_xact_status "
    "phraseto_tsquery plainto_tsquery plpgsql_validator point polygon popen postgresql_fdw_validator query_to_xml "
    "query_to_xml_and_xmlschema query_to_xmlschema querytree radius range_agg row_security_active "
    "satisfies_hash_partition schema_to_xml schema_to_xml_and_xmlschema schema_to_xmlschema setweight slope "
    "spg_poly_quad_compress strip table_to_xml table_to_xml_and_xmlschema table_to_xmlschema time_hash "
    "time_hash_extended timestamp_hash timestamp_hash_extended timestamptypmodin timestamptztypmodin timetypmodin "
    "timetz_hash timetz_hash_extended timetztypmodin to_tsquery to_tsvector ts_debug tsquery tsvector ts_delete "
    "ts_filter "
    "ts_headline ts_lexize ts_parse ts_rank ts_rank_cd ts_rewrite ts_stat ts_token_type tsmultirange tsquery_cmp "
    "tsquery_phrase tsrange_subdiff tstzmultirange tstzrange_subdiff tsvector_cmp tsvector_to_array "
    "txid_current_snapshot txid_snapshot_xip txid_snapshot_xmax txid_snapshot_xmin txid_status "
    "txid_visible_in_snapshot uuid_cmp uuid_hash uuid_hash_extended varbittypmodin varchartypmodin "
    "websearch_to_tsquery width xml xml_is_well_formed xml_is_well_formed_content xml_is_well_formed_document "
    "xmlagg xmlcomment xmlexists xmlvalidate xpath xpath_exists ";

}  // namespace

bool is_missing_function(std::string_view name) {
  return name.find(' ') == std::string_view::npos &&
         missing_names.find(' ' + std::string(name) + ' ') != std::string_view::npos;
}

}  // namespace pgwisp::binding
