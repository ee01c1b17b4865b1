#include "sql/system/relation_activity.h"

#include "base/pg_version.h"
#include "catalog/activity/relation_counts.h"
#include "sql/context/statement_context.h"
#include "sql/system/functions/modules.h"
#include "sql/system/system_rows.h"
#include "types/define.h"
#include "types/time/timestamp.h"

namespace pgwisp {
namespace {

using catalog::RelationCounts;

Cell time_if_any(std::int64_t time) { return Cell::when(time != 0, time); }

/// Sets what a transaction's view has too, and returns the counts of all the table's indexes.
template <class CountsOf>
RelationCounts set_work(SystemRows& rows, const catalog::Relation& table, const RelationCounts& own,
                        const CountsOf& counts_of) {
  RelationCounts indexed;
  for (const Oid index : table.indexes) indexed.add(counts_of(index));
  rows.set({{"seq_scan", own[RelationCounts::scans]},
            {"seq_tup_read", own[RelationCounts::rows_read]},
            {"idx_scan", Cell::when(!table.indexes.empty(), indexed[RelationCounts::scans])},
            {"idx_tup_fetch", Cell::when(!table.indexes.empty(), indexed[RelationCounts::rows_read])},
            {"n_tup_ins", own[RelationCounts::inserted]},
            {"n_tup_upd", own[RelationCounts::updated]},
            {"n_tup_del", own[RelationCounts::deleted]},
            {"n_tup_hot_upd", 0}});
  return indexed;
}

template <RelationCounts::Kind Kind>
std::int64_t count_so_far(CallFrame& frame, Oid relation) {
  return statement_context(frame).catalog().counts().database().of(relation)[Kind];
}

template <RelationCounts::Kind Kind>
std::int64_t count_in_transaction(CallFrame& frame, Oid relation) {
  return statement_context(frame).catalog().counts().in_transaction(relation)[Kind];
}

template <std::int64_t RelationCounts::* Time>
std::optional<TimestampTz> time_of_last(CallFrame& frame, Oid relation) {
  const std::int64_t time = statement_context(frame).catalog().counts().database().of(relation).*Time;
  return time != 0 ? std::optional(TimestampTz{time}) : std::nullopt;
}

constexpr auto relation_activity_functions =
    builtins(function<count_so_far<RelationCounts::scans>>("pg_stat_get_numscans").stable(),
             function<count_so_far<RelationCounts::rows_read>>("pg_stat_get_tuples_returned").stable(),
             function<count_so_far<RelationCounts::inserted>>("pg_stat_get_tuples_inserted").stable(),
             function<count_so_far<RelationCounts::updated>>("pg_stat_get_tuples_updated").stable(),
             function<count_so_far<RelationCounts::deleted>>("pg_stat_get_tuples_deleted").stable(),
             function<count_so_far<RelationCounts::vacuums>>("pg_stat_get_vacuum_count").stable(),
             function<count_so_far<RelationCounts::analyses>>("pg_stat_get_analyze_count").stable(),
             function<time_of_last<&RelationCounts::last_vacuum>>("pg_stat_get_last_vacuum_time").stable(),
             function<time_of_last<&RelationCounts::last_analysis>>("pg_stat_get_last_analyze_time").stable(),
             function<count_in_transaction<RelationCounts::scans>>("pg_stat_get_xact_numscans").volatile_(),
             function<count_in_transaction<RelationCounts::rows_read>>("pg_stat_get_xact_tuples_returned").volatile_(),
             function<count_in_transaction<RelationCounts::inserted>>("pg_stat_get_xact_tuples_inserted").volatile_(),
             function<count_in_transaction<RelationCounts::updated>>("pg_stat_get_xact_tuples_updated").volatile_(),
             function<count_in_transaction<RelationCounts::deleted>>("pg_stat_get_xact_tuples_deleted").volatile_());

}  // namespace

void set_table_counts(SystemRows& rows, const catalog::Relation& table) {
  const catalog::DatabaseCounts& counts = rows.catalog().counts().database();
  const RelationCounts own = counts.of(table.oid);
  set_work(rows, table, own, [&](Oid index) { return counts.of(index); });
  rows.set({{"n_dead_tup", 0},
            {"n_mod_since_analyze", own.writes() - own.writes_before_analysis},
            {"n_ins_since_vacuum", own[RelationCounts::inserted] - own.inserted_before_vacuum},
            {"last_vacuum", time_if_any(own.last_vacuum)},
            {"last_analyze", time_if_any(own.last_analysis)},
            {"vacuum_count", own[RelationCounts::vacuums]},
            {"autovacuum_count", 0},
            {"analyze_count", own[RelationCounts::analyses]},
            {"autoanalyze_count", 0}});
}

void set_index_counts(SystemRows& rows, Oid index) {
  const RelationCounts counts = rows.catalog().counts().database().of(index);
  rows.set({{"idx_scan", counts[RelationCounts::scans]},
            {"idx_tup_read", counts[RelationCounts::rows_read]},
            {"idx_tup_fetch", counts[RelationCounts::rows_read]}});
}

void set_transaction_counts(SystemRows& rows, const catalog::Relation& table) {
  const auto counts_of = [&](Oid relation) { return rows.catalog().counts().in_transaction(relation); };
  set_work(rows, table, counts_of(table.oid), counts_of);
}

constinit const Module relation_activity_module{.functions = relation_activity_functions};

}  // namespace pgwisp
