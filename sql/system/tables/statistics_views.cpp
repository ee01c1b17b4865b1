#include <algorithm>

#include "sql/context/session_access.h"
#include "sql/system/relation_summary.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"

/// The views of statistics. They list their objects with what is known of them now; the counters are NULL.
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

enum class Scope : bool { all, user };

std::vector<const Relation*> relations_in(const SystemRows& rows, Scope scope) {
  return scope == Scope::all ? rows.objects<Relation>("relid", "relname") : rows.user_relations("relid", "relname");
}

template <Scope Which>
void tables(SystemRows& rows) {
  for (const Relation* table : relations_in(rows, Which)) {
    if (set_table(rows, *table)) rows.add({{"n_live_tup", relation_size(rows.context(), *table).rows}});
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

void indexes(SystemRows& rows) {
  for (const Relation* table : rows.user_relations("relid", "relname")) {
    if (table->is_partitioned()) continue;
    for (const Oid index : table->indexes) {
      set_table(rows, *table);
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

constexpr std::string_view table_columns =
    "*relid oid, schemaname name, *relname name, seq_scan int8, seq_tup_read int8, idx_scan int8, "
    "idx_tup_fetch int8, n_tup_ins int8, n_tup_upd int8, n_tup_del int8, n_tup_hot_upd int8, n_live_tup int8, "
    "n_dead_tup int8, n_mod_since_analyze int8, n_ins_since_vacuum int8, last_vacuum timestamptz, "
    "last_autovacuum timestamptz, last_analyze timestamptz, last_autoanalyze timestamptz, vacuum_count int8, "
    "autovacuum_count int8, analyze_count int8, autoanalyze_count int8";
constexpr std::string_view table_block_columns =
    "*relid oid, schemaname name, *relname name, heap_blks_read int8, heap_blks_hit int8, idx_blks_read int8, "
    "idx_blks_hit int8, toast_blks_read int8, toast_blks_hit int8, tidx_blks_read int8, tidx_blks_hit int8";
constexpr std::string_view index_columns =
    "*relid oid, indexrelid oid, schemaname name, *relname name, indexrelname name, idx_scan int8, "
    "idx_tup_read int8, idx_tup_fetch int8";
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
    {12183, "pg_stat_all_indexes", 12185, 12184, index_columns, indexes, 40},
    {12192, "pg_stat_user_indexes", 12194, 12193, index_columns, indexes, 40},
    {12196, "pg_statio_all_indexes", 12198, 12197, index_block_columns, indexes, 40},
    {12205, "pg_statio_user_indexes", 12207, 12206, index_block_columns, indexes, 40},
    {12209, "pg_statio_all_sequences", 12211, 12210, sequence_block_columns, sequences, 40},
    {12218, "pg_statio_user_sequences", 12220, 12219, sequence_block_columns, sequences, 40},
    {12266, "pg_stat_database", 12268, 12267,
     "datid oid, datname name, numbackends int4, xact_commit int8, xact_rollback int8, blks_read int8, blks_hit int8, "
     "tup_returned int8, tup_fetched int8, tup_inserted int8, tup_updated int8, tup_deleted int8, conflicts int8, "
     "temp_files int8, temp_bytes int8, deadlocks int8, checksum_failures int8, checksum_last_failure timestamptz, "
     "blk_read_time float8, blk_write_time float8, session_time float8, active_time float8, "
     "idle_in_transaction_time float8, sessions int8, sessions_abandoned int8, sessions_fatal int8, "
     "sessions_killed int8, stats_reset timestamptz",
     databases, 5},
};

}  // namespace

constinit const Group statistics_views = statistics_view_list;

}  // namespace pgwisp::system_tables
