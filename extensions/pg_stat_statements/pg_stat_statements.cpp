#include <algorithm>

#include "catalog/privileges.h"
#include "extensions/pg_stat_statements/ledger.h"
#include "extensions/pg_stat_statements/normal_form.h"
#include "sql/routines/routine_context.h"
#include "sql/routines/session_routines.h"
#include "sql/statements/utility_runner.h"
#include "types/containers/define_records.h"
#include "types/extension.h"
#include "types/numbers/decimal/numeric.h"
#include "types/time/timestamp.h"

// The pg_stat_statements extension. It counts in the databases that have it.
namespace pgwisp {
namespace {

using namespace setting_table;
using namespace statement_statistics;

constexpr std::string_view extension_name = "pg_stat_statements";
constexpr Oid read_all_stats_role = 3375;

enum Option : std::uint8_t { capacity, track, track_planning, track_utility };
constexpr SettingDefinition settings[] = {
    integer("pg_stat_statements.max", postmaster, "5000", 100, 1'073'741'823),
    choice("pg_stat_statements.track", superuser, "top", "none,top,all"),
    boolean("pg_stat_statements.track_planning", superuser, "off"),
    boolean("pg_stat_statements.track_utility", superuser, "on"),
    boolean("pg_stat_statements.save", sighup, "on"),
};

Ledger& ledger();

/// The work of these is counted as that of the statement that they name.
bool is_about_prepared(const CompiledStatement& statement) {
  return utility_as<syntax::Prepare>(statement) != nullptr ||
         utility_as<syntax::ExecutePrepared>(statement) != nullptr ||
         utility_as<syntax::Deallocate>(statement) != nullptr;
}

void observe(const StatementWork& work, std::chrono::nanoseconds elapsed, RunContext& session) {
  const auto setting = [&](Option option) -> const SettingValue& { return session.settings().value(settings[option]); };
  const SessionRoutines& routines = static_cast<RoutineContext&>(session).routines();
  const bool is_top_level = routines.innermost == nullptr && routines.innermost_sql == nullptr &&
                            session.catalog().installing_extension == oid::none;
  const bool is_utility = work.statement.syntax != nullptr;
  if (!is_utility && work.statement.plan == nullptr) return;
  if (setting(track).text == "none" || (!is_top_level && setting(track).text != "all")) return;
  if (work.stage == StatementWork::planning && setting(track_planning).number == 0) return;
  if (is_utility && (setting(track_utility).number == 0 || is_about_prepared(work.statement))) return;
  const catalog::Transaction& catalog = session.catalog();
  if (work.text.empty() || catalog.objects().find<catalog::Extension>(oid::none, extension_name) == nullptr) return;

  const Key key{session.current_user(), catalog.database().oid, is_top_level, query_id(work.text, is_utility)};
  const double milliseconds = std::chrono::duration<double, std::milli>(elapsed).count();
  if (ledger().count(key, work, milliseconds)) return;
  ledger().open(key, normal_text(work.text, is_utility, work.statement.parameter_types.size()),
                static_cast<std::size_t>(setting(capacity).number));
  ledger().count(key, work, milliseconds);
}

/// Its first use, which the extension's script makes, starts the observing.
Ledger& ledger() {
  static Ledger& only = []() -> Ledger& {
    static Ledger made;
    statement_observer = observe;
    return made;
  }();
  return only;
}

using oid::float8, oid::int8;

constexpr Oid column_types[] = {
    oid::oid, oid::oid,     oid::boolean, int8,   oid::text, int8,   float8, float8, float8, float8, float8,
    int8,     float8,       float8,       float8, float8,    float8, int8,   int8,   int8,   int8,   int8,
    int8,     int8,         int8,         int8,   int8,      int8,   float8, float8, float8, float8, int8,
    int8,     oid::numeric, int8,         float8, int8,      float8, int8,   float8, int8,   float8};
constexpr std::string_view column_names =
    "userid,dbid,toplevel,queryid,query,plans,total_plan_time,min_plan_time,max_plan_time,mean_plan_time,"
    "stddev_plan_time,calls,total_exec_time,min_exec_time,max_exec_time,mean_exec_time,stddev_exec_time,rows,"
    "shared_blks_hit,shared_blks_read,shared_blks_dirtied,shared_blks_written,local_blks_hit,local_blks_read,"
    "local_blks_dirtied,local_blks_written,temp_blks_read,temp_blks_written,blk_read_time,blk_write_time,"
    "temp_blk_read_time,temp_blk_write_time,wal_records,wal_fpi,wal_bytes,jit_functions,jit_generation_time,"
    "jit_inlining_count,jit_inlining_time,jit_optimization_count,jit_optimization_time,jit_emission_count,"
    "jit_emission_time";

struct EntryRows {
  static bool start(void* state, CallFrame& frame) {
    if (frame[0].is_null()) return false;
    const catalog::Transaction& catalog = statement_context(frame).catalog();
    new (state) EntryRows{ledger().entries(), catalog.role(),
                          catalog::has_privileges_of(catalog, catalog.role(), read_all_stats_role), frame[0].is_true()};
    return true;
  }

  static bool next(void* state, Arena& arena, Datum* columns) {
    auto& rows = *static_cast<EntryRows*>(state);
    if (rows.entries.empty()) return false;
    rows.write(rows.entries.back(), arena, columns);
    rows.entries.pop_back();
    return true;
  }

  void write(const Entry& entry, Arena& arena, Datum* out) const {
    // There are no blocks, no log and no JIT, so the columns after `rows` stay zero.
    std::ranges::transform(column_types, out, [](Oid type) {
      return type == oid::numeric ? Numeric::small(0).to_datum() : Datum::of_integer(0);
    });
    const bool is_shown = sees_all || entry.key.user == user;
    *out++ = Datum::of_integer(entry.key.user);
    *out++ = Datum::of_integer(entry.key.database);
    *out++ = Datum::of_bool(entry.key.is_top_level);
    *out++ = is_shown ? Datum::of_integer(entry.key.query) : Datum::null();
    *out++ =
        shows_text ? Datum::of_bytes(is_shown ? arena.copy(*entry.text) : "<insufficient privilege>") : Datum::null();
    for (const Timings& timings : {entry.plans, entry.runs}) {
      *out++ = Datum::of_integer(timings.count);
      for (const double time : {timings.total, timings.least, timings.most, timings.mean(), timings.deviation()})
        *out++ = Datum::of_double(time);
    }
    *out = Datum::of_integer(static_cast<std::int64_t>(entry.rows));
  }

  std::vector<Entry> entries;
  Oid user;
  bool sees_all;
  bool shows_text;
};

constexpr SetOps entry_rows{define_detail::state_ops<EntryRows>, EntryRows::start, EntryRows::next};

Void reset(Oid role, Oid database, std::int64_t query) {
  ledger().reset(role, database, query);
  return {};
}

Record history(Arena& arena) {
  const Ledger::History past = ledger().history();
  return record_of(arena, past.evictions, TimestampTz{past.reset_time});
}

constexpr auto functions = builtins(
    Builtin{.name = extension_name,
            .result = oid::record,
            .parameters = oid_list<oid::boolean>,
            .set = &entry_rows,
            .output_types = column_types}
        .volatile_()
        .named("showtext")
        .outputs(column_names),
    function<reset>("pg_stat_statements_reset").volatile_().named("userid,dbid,queryid").with_defaults("0;0;0;"),
    record_function<history, int8, oid::timestamptz>("pg_stat_statements_info", "", "dealloc,stats_reset").volatile_());

constexpr std::string_view script = R"(
  CREATE VIEW pg_stat_statements AS SELECT * FROM pg_stat_statements(true);
  CREATE VIEW pg_stat_statements_info AS SELECT * FROM pg_stat_statements_info();
  GRANT SELECT ON pg_stat_statements, pg_stat_statements_info TO PUBLIC;
  REVOKE ALL ON FUNCTION pg_stat_statements_reset FROM PUBLIC;
  SELECT pg_stat_statements_info();
)";

constexpr Module members{.functions = functions};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.10"};

}  // namespace

extern constinit const ExtensionDescriptor pg_stat_statements_extension{
    .name = "pg_stat_statements",
    .comment = "track planning and execution statistics of all SQL statements executed",
    .versions = versions,
    .modules = modules,
    .settings = settings,
    .script = script};

}  // namespace pgwisp
