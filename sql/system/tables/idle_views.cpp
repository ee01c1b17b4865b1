#include "sql/context/instance.h"
#include "sql/context/session_access.h"
#include "sql/context/statement_context.h"
#include "sql/system/changes.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"

/// The counters of checkpoints and caches, which pgwisp never has, and the names of what its sessions wait for.
namespace pgwisp::system_tables {
namespace {

/// All numbers are zero.
void add_idle_counters(SystemRows& rows) {
  for (const catalog::Column& column : rows.table().columns) {
    if (column.type.oid == oid::int8 || column.type.oid == oid::float8) rows.set({{column.name, "0"}});
  }
  rows.add({{"stats_reset", rows.context().own_session().instance().start_time()}});
}

void pg_stat_slru(SystemRows& rows) {
  constexpr std::pair<std::string_view, std::string_view> names[] = {{"CommitTs", "commit_timestamp"},
                                                                     {"MultiXactMember", "multixact_member"},
                                                                     {"MultiXactOffset", "multixact_offset"},
                                                                     {"Notify", "notify"},
                                                                     {"Serial", "serializable"},
                                                                     {"Subtrans", "subtransaction"},
                                                                     {"Xact", "transaction"},
                                                                     {"other", "other"}};
  for (const auto& [former, latter] : names) {
    rows.set({{"name", changes::caches_named_as_settings.apply() ? latter : former}});
    add_idle_counters(rows);
  }
}

void pg_wait_events(SystemRows& rows) {
  struct Event {
    std::string_view type;
    std::string_view name;
    std::string_view description;
  };
  constexpr Event events[] = {{"Client", "ClientRead", "The client has not sent its next message"},
                              {"Lock", "advisory", "Another session holds an advisory lock"},
                              {"Lock", "object", "Another session has locked an object that is no relation"},
                              {"Lock", "relation", "Another session has locked a relation"},
                              {"Lock", "transactionid", "Another transaction has not ended"},
                              {"Lock", "tuple", "Another session has locked a row"},
                              {"Timeout", "PgSleep", "The session is in pg_sleep"}};
  for (const auto& [type, name, description] : events)
    rows.add({{"type", type}, {"name", name}, {"description", description}});
}

constexpr SystemTable idle_view_list[] = {
    {12232, "pg_stat_slru", 12234, 12233,
     "name text, blks_zeroed int8, blks_hit int8, blks_read int8, blks_written int8, blks_exists int8, flushes int8, "
     "truncates int8, stats_reset timestamptz",
     pg_stat_slru},
    {13109, "pg_stat_checkpointer", 13111, 13110,
     "num_timed int8, num_requested int8, num_done int8 since 18, restartpoints_timed int8, restartpoints_req int8, "
     "restartpoints_done int8, write_time float8, sync_time float8, buffers_written int8, "
     "slru_written int8 since 18, stats_reset timestamptz",
     add_idle_counters, 1, since(17)},
    {13112, "pg_wait_events", 13114, 13113, "type text, name text, description text", pg_wait_events, 1, since(17)},
};

}  // namespace

constinit const Group idle_views = idle_view_list;

}  // namespace pgwisp::system_tables
