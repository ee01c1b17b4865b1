#include "sql/system/table_groups.h"

/// The tables and views of features that pgwisp lacks. Clients read them regardless, and find them empty.
namespace pgwisp::system_tables {
namespace {

constexpr SystemTable absent_feature_tables[] = {
    {2607, "pg_conversion", 10049, 10048,
     "oid oid, conname name, connamespace oid, conowner oid, conforencoding int4, contoencoding int4, "
     "conproc regproc, condefault bool"},
    {3576, "pg_transform", 10103, 10102, "oid oid, trftype oid, trflang oid, trffromsql regproc, trftosql regproc"},
    {3596, "pg_seclabel", 10092, 10091, "objoid oid, classoid oid, objsubid int4, provider text, label text"},
    {3592, "pg_shseclabel", 4066, 10093, "objoid oid, classoid oid, provider text, label text"},
    {12099, "pg_seclabels", 12101, 12100,
     "objoid oid, classoid oid, objsubid int4, objtype text, objnamespace oid, objname text, provider text, "
     "label text"},
    {6100, "pg_subscription", 6101, 10112,
     "oid oid, subdbid oid, subskiplsn pg_lsn, subname name, subowner oid, subenabled bool, subbinary bool, "
     "substream bool until 15, substream char since 16, subtwophasestate char, subdisableonerr bool, "
     "subpasswordrequired bool since 16, subrunasowner bool since 16, subfailover bool since 17, subconninfo text, "
     "subslotname name?, subsynccommit text, subpublications _text, suborigin text? since 16"},
    {6102, "pg_subscription_rel", 10114, 10113, "srsubid oid, srrelid oid, srsubstate char, srsublsn pg_lsn?"},
    {12227, "pg_stat_replication", 12229, 12228,
     "pid int4, usesysid oid, usename name, application_name text, client_addr inet, client_hostname text, "
     "client_port int4, backend_start timestamptz, backend_xmin xid, state text, sent_lsn pg_lsn, write_lsn pg_lsn, "
     "flush_lsn pg_lsn, replay_lsn pg_lsn, write_lag interval, flush_lag interval, replay_lag interval, "
     "sync_priority int4, sync_state text, reply_time timestamptz"},
    {12257, "pg_replication_slots", 12259, 12258,
     "slot_name name, plugin name, slot_type text, datoid oid, database name, temporary bool, active bool, "
     "active_pid int4, xmin xid, catalog_xmin xid, restart_lsn pg_lsn, confirmed_flush_lsn pg_lsn, wal_status text, "
     "safe_wal_size int8, two_phase bool, two_phase_at pg_lsn since 18, inactive_since timestamptz since 17, "
     "conflicting bool since 16, invalidation_reason text since 17, failover bool since 17, synced bool since 17"},
    {12244, "pg_stat_subscription", 12246, 12245,
     "subid oid, subname name, worker_type text since 17, pid int4, leader_pid int4 since 16, relid oid, "
     "received_lsn pg_lsn, last_msg_send_time timestamptz, last_msg_receipt_time timestamptz, latest_end_lsn pg_lsn, "
     "latest_end_time timestamptz"},
    {12236, "pg_stat_wal_receiver", 12238, 12237,
     "pid int4, status text, receive_start_lsn pg_lsn, receive_start_tli int4, written_lsn pg_lsn, "
     "flushed_lsn pg_lsn, received_tli int4, last_msg_send_time timestamptz, last_msg_receipt_time timestamptz, "
     "latest_end_lsn pg_lsn, latest_end_time timestamptz, slot_name text, sender_host text, sender_port int4, "
     "conninfo text"},
    {12302, "pg_stat_progress_vacuum", 12304, 12303,
     "pid int4, datid oid, datname name, relid oid, phase text, heap_blks_total int8, heap_blks_scanned int8, "
     "heap_blks_vacuumed int8, index_vacuum_count int8, max_dead_tuples int8 until 16, "
     "num_dead_tuples int8 until 16, max_dead_tuple_bytes int8 since 17, dead_tuple_bytes int8 since 17, "
     "num_dead_item_ids int8 since 17, indexes_total int8 since 17, indexes_processed int8 since 17, "
     "delay_time float8 since 18"},
    {6000, "pg_replication_origin", 10086, 10085, "roident oid, roname text"},
    {12262, "pg_stat_replication_slots", 12264, 12263,
     "slot_name text, spill_txns int8, spill_count int8, spill_bytes int8, stream_txns int8, stream_count int8, "
     "stream_bytes int8, total_txns int8, total_bytes int8, stats_reset timestamptz"},
    {12275, "pg_stat_user_functions", 12277, 12276,
     "funcid oid, schemaname name, funcname name, calls int8, total_time float8, self_time float8"},
    {12280, "pg_stat_xact_user_functions", 12282, 12281,
     "funcid oid, schemaname name, funcname name, calls int8, total_time float8, self_time float8"},
    {12297, "pg_stat_progress_analyze", 12299, 12298,
     "pid int4, datid oid, datname name, relid oid, phase text, sample_blks_total int8, sample_blks_scanned int8, "
     "ext_stats_total int8, ext_stats_computed int8, child_tables_total int8, child_tables_done int8, "
     "current_child_table_relid oid, delay_time float8 since 18"},
    {12307, "pg_stat_progress_cluster", 12309, 12308,
     "pid int4, datid oid, datname name, relid oid, command text, phase text, cluster_index_relid oid, "
     "heap_tuples_scanned int8, heap_tuples_written int8, heap_blks_total int8, heap_blks_scanned int8, "
     "index_rebuild_count int8"},
    {12312, "pg_stat_progress_create_index", 12314, 12313,
     "pid int4, datid oid, datname name, relid oid, index_relid oid, command text, phase text, lockers_total int8, "
     "lockers_done int8, current_locker_pid int8, blocks_total int8, blocks_done int8, tuples_total int8, "
     "tuples_done int8, partitions_total int8, partitions_done int8"},
    {12317, "pg_stat_progress_basebackup", 12319, 12318,
     "pid int4, phase text, backup_total int8, backup_streamed int8, tablespaces_total int8, "
     "tablespaces_streamed int8"},
    {12322, "pg_stat_progress_copy", 12324, 12323,
     "pid int4, datid oid, datname name, relid oid, command text, type text, bytes_processed int8, bytes_total int8, "
     "tuples_processed int8, tuples_excluded int8, tuples_skipped int8 since 17"},
    {12332, "pg_replication_origin_status", 12334, 12333,
     "local_id oid, external_id text, remote_lsn pg_lsn, local_lsn pg_lsn"},
    {12336, "pg_stat_subscription_stats", 12338, 12337,
     "subid oid, subname name, apply_error_count int8, sync_error_count int8, confl_insert_exists int8 since 18, "
     "confl_update_origin_differs int8 since 18, confl_update_exists int8 since 18, "
     "confl_update_missing int8 since 18, confl_delete_origin_differs int8 since 18, "
     "confl_delete_missing int8 since 18, confl_multiple_unique_conflicts int8 since 18, stats_reset timestamptz"},
    {12118, "pg_ident_file_mappings", 12120, 12119,
     "map_number int4 since 16, file_name text since 16, line_number int4, map_name text, sys_name text, "
     "pg_username text, error text"},
    {12134, "pg_shmem_allocations", 12136, 12135, "name text, off int8, size int8, allocated_size int8"},
    {13100, "pg_stat_io", 13102, 13101,
     "backend_type text, object text, context text, reads int8, read_bytes numeric since 18, read_time float8, "
     "writes int8, write_bytes numeric since 18, write_time float8, writebacks int8, writeback_time float8, "
     "extends int8, extend_bytes numeric since 18, extend_time float8, op_bytes int8 until 17, hits int8, "
     "evictions int8, reuses int8, fsyncs int8, fsync_time float8, stats_reset timestamptz",
     nullptr, 1, since(16)},
    {13103, "pg_aios", 13105, 13104,
     "pid int4, io_id int4, io_generation int8, state text, operation text, off int8, length int8, target text, "
     "handle_data_len int2, raw_result int4, result text, target_desc text, f_sync bool, f_localmem bool, "
     "f_buffered bool",
     nullptr, 1, since(18)},
    {13106, "pg_shmem_allocations_numa", 13108, 13107, "name text, numa_node int4, size int8", nullptr, 1, since(18)},
    {13430, "transforms", 13432, 13431,
     "udt_catalog sql_identifier, udt_schema sql_identifier, udt_name sql_identifier, "
     "specific_catalog sql_identifier, specific_schema sql_identifier, specific_name sql_identifier, "
     "group_name sql_identifier, transform_type character_data"},
};

}  // namespace

constinit const Group absent_features = absent_feature_tables;

}  // namespace pgwisp::system_tables
