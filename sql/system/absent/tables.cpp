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
     "substream bool, subtwophasestate char, subdisableonerr bool, subconninfo text, subslotname name?, "
     "subsynccommit text, subpublications _text"},
    {6102, "pg_subscription_rel", 10114, 10113, "srsubid oid, srrelid oid, srsubstate char, srsublsn pg_lsn?"},
    {12227, "pg_stat_replication", 12229, 12228,
     "pid int4, usesysid oid, usename name, application_name text, client_addr inet, client_hostname text, "
     "client_port int4, backend_start timestamptz, backend_xmin xid, state text, sent_lsn pg_lsn, write_lsn pg_lsn, "
     "flush_lsn pg_lsn, replay_lsn pg_lsn, write_lag interval, flush_lag interval, replay_lag interval, "
     "sync_priority int4, sync_state text, reply_time timestamptz"},
    {12257, "pg_replication_slots", 12259, 12258,
     "slot_name name, plugin name, slot_type text, datoid oid, database name, temporary bool, active bool, "
     "active_pid int4, xmin xid, catalog_xmin xid, restart_lsn pg_lsn, confirmed_flush_lsn pg_lsn, wal_status text, "
     "safe_wal_size int8, two_phase bool"},
    {12244, "pg_stat_subscription", 12246, 12245,
     "subid oid, subname name, pid int4, relid oid, received_lsn pg_lsn, last_msg_send_time timestamptz, "
     "last_msg_receipt_time timestamptz, latest_end_lsn pg_lsn, latest_end_time timestamptz"},
    {12236, "pg_stat_wal_receiver", 12238, 12237,
     "pid int4, status text, receive_start_lsn pg_lsn, receive_start_tli int4, written_lsn pg_lsn, "
     "flushed_lsn pg_lsn, received_tli int4, last_msg_send_time timestamptz, last_msg_receipt_time timestamptz, "
     "latest_end_lsn pg_lsn, latest_end_time timestamptz, slot_name text, sender_host text, sender_port int4, "
     "conninfo text"},
    {12302, "pg_stat_progress_vacuum", 12304, 12303,
     "pid int4, datid oid, datname name, relid oid, phase text, heap_blks_total int8, heap_blks_scanned int8, "
     "heap_blks_vacuumed int8, index_vacuum_count int8, max_dead_tuples int8, num_dead_tuples int8"},
};

}  // namespace

constinit const Group absent_features = absent_feature_tables;

}  // namespace pgwisp::system_tables
