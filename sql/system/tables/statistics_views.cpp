#include <algorithm>

#include "sql/context/instance.h"
#include "sql/context/session_access.h"
#include "sql/system/relation_activity.h"
#include "sql/system/relation_summary.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"

/// The views of statistics. The counters of blocks, and those of databases, are NULL.
namespace pgwisp::system_tables {
namespace {

using catalog::Relation;
using catalog::RelationKind;

/// Sets the columns that name the table; false if the relation is of a kind that has no statistics.
bool set_table(SystemRows& rows, const Relation& table) {
  if (!table.is_table() && table.kind != RelationKind::materialized_view) return false;
  rows.set({{"relid", table.oid}, {"schemaname", rows.schema_name(table)}, {"relname", table.name}});
  return true;
}

enum class Scope : std::uint8_t { all, user, system };

std::vector<const Relation*> relations_in(const SystemRows& rows, Scope scope) {
  if (scope == Scope::user) return rows.user_relations("relid", "relname");
  std::vector<const Relation*> all = rows.objects<Relation>("relid", "relname");
  if (scope == Scope::system) std::erase_if(all, [](const Relation* relation) { return !relation->is_system(); });
  return all;
}

template <Scope Which>
void tables(SystemRows& rows) {
  for (const Relation* table : relations_in(rows, Which)) {
    if (!set_table(rows, *table)) continue;
    set_table_counts(rows, *table);
    rows.add({{"n_live_tup", relation_size(rows.context(), *table).rows}});
  }
}

template <Scope Which>
void tables_in_transaction(SystemRows& rows) {
  for (const Relation* table : relations_in(rows, Which)) {
    if (!set_table(rows, *table)) continue;
    set_transaction_counts(rows, *table);
    rows.add({});
  }
}

template <Scope Which>
void blocks_of_tables(SystemRows& rows) {
  for (const Relation* table : relations_in(rows, Which)) {
    if (!table->is_partitioned() && set_table(rows, *table)) rows.add({});
  }
}

void sequences(SystemRows& rows) {
  for (const Relation* sequence : relations_in(rows, Scope::user)) {
    if (sequence->kind != RelationKind::sequence) continue;
    rows.add({{"relid", sequence->oid}, {"schemaname", rows.schema_name(*sequence)}, {"relname", sequence->name}});
  }
}

template <bool HasCounts>
void indexes(SystemRows& rows) {
  for (const Relation* table : rows.user_relations("relid", "relname")) {
    if (table->is_partitioned()) continue;
    for (const Oid index : table->indexes) {
      set_table(rows, *table);
      if (HasCounts) set_index_counts(rows, index);
      rows.add({{"indexrelid", index}, {"indexrelname", rows.catalog().relation(index).name}});
    }
  }
}

void databases(SystemRows& rows) {
  const std::vector<ActivityRow> sessions = rows.context().own_session().activity_rows();
  // This row stands for the shared relations.
  rows.add({{"datid", oid::none}, {"numbackends", 0}});
  for (const auto* database : rows.objects<catalog::DatabaseDefinition>()) {
    rows.add({{"datid", database->oid},
              {"datname", database->name},
              {"numbackends", std::ranges::count(sessions, database->oid, &ActivityRow::database)}});
  }
}

// The next five count work that pgwisp never has: on a log, on buffers, or as a standby.

void set_zeros(SystemRows& rows, std::initializer_list<std::string_view> columns) {
  for (const std::string_view column : columns) rows.set({{column, "0"}});
}

void add_idle_row(SystemRows& rows, std::initializer_list<std::string_view> counters) {
  set_zeros(rows, counters);
  rows.add({{"stats_reset", rows.context().own_session().instance().start_time()}});
}

void archiver(SystemRows& rows) { add_idle_row(rows, {"archived_count", "failed_count"}); }

void background_writer(SystemRows& rows) {
  add_idle_row(rows, {"checkpoints_timed", "checkpoints_req", "checkpoint_write_time", "checkpoint_sync_time",
                      "buffers_checkpoint", "buffers_clean", "maxwritten_clean", "buffers_backend",
                      "buffers_backend_fsync", "buffers_alloc"});
}

void write_ahead_log(SystemRows& rows) {
  add_idle_row(rows, {"wal_records", "wal_fpi", "wal_bytes", "wal_buffers_full", "wal_write", "wal_sync",
                      "wal_write_time", "wal_sync_time"});
}

void recovery_prefetch(SystemRows& rows) {
  add_idle_row(rows, {"prefetch", "hit", "skip_init", "skip_new", "skip_fpw", "skip_rep", "wal_distance",
                      "block_distance", "io_depth"});
}

void recovery_conflicts(SystemRows& rows) {
  for (const auto* database : rows.objects<catalog::DatabaseDefinition>()) {
    set_zeros(rows, {"confl_tablespace", "confl_lock", "confl_snapshot", "confl_bufferpin", "confl_deadlock",
                     "confl_active_logicalslot"});
    rows.add({{"datid", database->oid}, {"datname", database->name}});
  }
}

constexpr std::string_view table_columns =
    "*relid oid, schemaname name, *relname name, seq_scan int8, last_seq_scan timestamptz since 16, "
    "seq_tup_read int8, idx_scan int8, last_idx_scan timestamptz since 16, idx_tup_fetch int8, n_tup_ins int8, "
    "n_tup_upd int8, n_tup_del int8, n_tup_hot_upd int8, n_tup_newpage_upd int8 since 16, n_live_tup int8, "
    "n_dead_tup int8, n_mod_since_analyze int8, n_ins_since_vacuum int8, last_vacuum timestamptz, "
    "last_autovacuum timestamptz, last_analyze timestamptz, last_autoanalyze timestamptz, vacuum_count int8, "
    "autovacuum_count int8, analyze_count int8, autoanalyze_count int8, total_vacuum_time float8 since 18, "
    "total_autovacuum_time float8 since 18, total_analyze_time float8 since 18, "
    "total_autoanalyze_time float8 since 18";
constexpr std::string_view transaction_columns =
    "*relid oid, schemaname name, *relname name, seq_scan int8, seq_tup_read int8, idx_scan int8, "
    "idx_tup_fetch int8, n_tup_ins int8, n_tup_upd int8, n_tup_del int8, n_tup_hot_upd int8, "
    "n_tup_newpage_upd int8 since 16";
constexpr std::string_view table_block_columns =
    "*relid oid, schemaname name, *relname name, heap_blks_read int8, heap_blks_hit int8, idx_blks_read int8, "
    "idx_blks_hit int8, toast_blks_read int8, toast_blks_hit int8, tidx_blks_read int8, tidx_blks_hit int8";
constexpr std::string_view index_columns =
    "*relid oid, indexrelid oid, schemaname name, *relname name, indexrelname name, idx_scan int8, "
    "last_idx_scan timestamptz since 16, idx_tup_read int8, idx_tup_fetch int8";
constexpr std::string_view index_block_columns =
    "*relid oid, indexrelid oid, schemaname name, *relname name, indexrelname name, idx_blks_read int8, "
    "idx_blks_hit int8";
constexpr std::string_view sequence_block_columns =
    "*relid oid, schemaname name, *relname name, blks_read int8, blks_hit int8";

constexpr SystemTable statistics_view_list[] = {
    {12142, "pg_stat_all_tables", 12144, 12143, table_columns, tables<Scope::all>, 40},
    {12161, "pg_stat_user_tables", 12163, 12162, table_columns, tables<Scope::user>, 40},
    {12170, "pg_statio_all_tables", 12172, 12171, table_block_columns, blocks_of_tables<Scope::all>, 40},
    {12179, "pg_statio_user_tables", 12181, 12180, table_block_columns, blocks_of_tables<Scope::user>, 40},
    {12183, "pg_stat_all_indexes", 12185, 12184, index_columns, indexes<true>, 40},
    {12192, "pg_stat_user_indexes", 12194, 12193, index_columns, indexes<true>, 40},
    {12196, "pg_statio_all_indexes", 12198, 12197, index_block_columns, indexes<false>, 40},
    {12205, "pg_statio_user_indexes", 12207, 12206, index_block_columns, indexes<false>, 40},
    {12209, "pg_statio_all_sequences", 12211, 12210, sequence_block_columns, sequences, 40},
    {12218, "pg_statio_user_sequences", 12220, 12219, sequence_block_columns, sequences, 40},
    {12266, "pg_stat_database", 12268, 12267,
     "datid oid, datname name, numbackends int4, xact_commit int8, xact_rollback int8, blks_read int8, "
     "blks_hit int8, tup_returned int8, tup_fetched int8, tup_inserted int8, tup_updated int8, tup_deleted int8, "
     "conflicts int8, temp_files int8, temp_bytes int8, deadlocks int8, checksum_failures int8, "
     "checksum_last_failure timestamptz, blk_read_time float8, blk_write_time float8, session_time float8, "
     "active_time float8, idle_in_transaction_time float8, sessions int8, sessions_abandoned int8, "
     "sessions_fatal int8, sessions_killed int8, parallel_workers_to_launch int8 since 18, "
     "parallel_workers_launched int8 since 18, stats_reset timestamptz",
     databases, 5},
    {12152, "pg_stat_sys_tables", 12154, 12153, table_columns, tables<Scope::system>, 40},
    {12175, "pg_statio_sys_tables", 12177, 12176, table_block_columns, blocks_of_tables<Scope::system>, 40},
    {12188, "pg_stat_sys_indexes", 12190, 12189, index_columns},
    {12201, "pg_statio_sys_indexes", 12203, 12202, index_block_columns},
    {12214, "pg_statio_sys_sequences", 12216, 12215, sequence_block_columns},
    {12147, "pg_stat_xact_all_tables", 12149, 12148, transaction_columns, tables_in_transaction<Scope::all>, 40},
    {12157, "pg_stat_xact_sys_tables", 12159, 12158, transaction_columns, tables_in_transaction<Scope::system>, 40},
    {12166, "pg_stat_xact_user_tables", 12168, 12167, transaction_columns, tables_in_transaction<Scope::user>, 40},
    {12285, "pg_stat_archiver", 12287, 12286,
     "archived_count int8, last_archived_wal text, last_archived_time timestamptz, failed_count int8, "
     "last_failed_wal text, last_failed_time timestamptz, stats_reset timestamptz",
     archiver},
    {12289, "pg_stat_bgwriter", 12291, 12290,
     "checkpoints_timed int8 until 16, checkpoints_req int8 until 16, checkpoint_write_time float8 until 16, "
     "checkpoint_sync_time float8 until 16, buffers_checkpoint int8 until 16, buffers_clean int8, "
     "maxwritten_clean int8, buffers_backend int8 until 16, buffers_backend_fsync int8 until 16, buffers_alloc int8, "
     "stats_reset timestamptz",
     background_writer},
    {12293, "pg_stat_wal", 12295, 12294,
     "wal_records int8, wal_fpi int8, wal_bytes numeric, wal_buffers_full int8, wal_write int8 until 17, "
     "wal_sync int8 until 17, wal_write_time float8 until 17, wal_sync_time float8 until 17, stats_reset timestamptz",
     write_ahead_log},
    {12240, "pg_stat_recovery_prefetch", 12242, 12241,
     "stats_reset timestamptz, prefetch int8, hit int8, skip_init int8, skip_new int8, skip_fpw int8, "
     "skip_rep int8, wal_distance int4, block_distance int4, io_depth int4",
     recovery_prefetch},
    {12271, "pg_stat_database_conflicts", 12273, 12272,
     "datid oid, datname name, confl_tablespace int8, confl_lock int8, confl_snapshot int8, confl_bufferpin int8, "
     "confl_deadlock int8, confl_active_logicalslot int8 since 16",
     recovery_conflicts, 5},
};

}  // namespace

constinit const Group statistics_views = statistics_view_list;

}  // namespace pgwisp::system_tables
