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

struct Output {
  std::string_view name;
  Oid type;
  Versions versions = {};
};

// clang-format off
constexpr Output outputs[] = {
    {"userid", oid::oid}, {"dbid", oid::oid}, {"toplevel", oid::boolean}, {"queryid", int8}, {"query", oid::text},
    {"plans", int8}, {"total_plan_time", float8}, {"min_plan_time", float8}, {"max_plan_time", float8},
    {"mean_plan_time", float8}, {"stddev_plan_time", float8}, {"calls", int8}, {"total_exec_time", float8},
    {"min_exec_time", float8}, {"max_exec_time", float8}, {"mean_exec_time", float8}, {"stddev_exec_time", float8},
    {"rows", int8}, {"shared_blks_hit", int8}, {"shared_blks_read", int8}, {"shared_blks_dirtied", int8},
    {"shared_blks_written", int8}, {"local_blks_hit", int8}, {"local_blks_read", int8}, {"local_blks_dirtied", int8},
    {"local_blks_written", int8}, {"temp_blks_read", int8}, {"temp_blks_written", int8},
    {"blk_read_time", float8, until(16)}, {"blk_write_time", float8, until(16)},
    {"shared_blk_read_time", float8, since(17)}, {"shared_blk_write_time", float8, since(17)},
    {"local_blk_read_time", float8, since(17)}, {"local_blk_write_time", float8, since(17)},
    {"temp_blk_read_time", float8}, {"temp_blk_write_time", float8}, {"wal_records", int8}, {"wal_fpi", int8},
    {"wal_bytes", oid::numeric}, {"wal_buffers_full", int8, since(18)}, {"jit_functions", int8},
    {"jit_generation_time", float8}, {"jit_inlining_count", int8}, {"jit_inlining_time", float8},
    {"jit_optimization_count", int8}, {"jit_optimization_time", float8}, {"jit_emission_count", int8},
    {"jit_emission_time", float8}, {"jit_deform_count", int8, since(17)}, {"jit_deform_time", float8, since(17)},
    {"parallel_workers_to_launch", int8, since(18)}, {"parallel_workers_launched", int8, since(18)},
    {"stats_since", oid::timestamptz, since(17)}, {"minmax_stats_since", oid::timestamptz, since(17)},};
// clang-format on

/// The outputs of one version, as a built-in takes them.
struct OutputList {
  constexpr explicit OutputList(int version) {
    for (const Output& output : outputs) {
      if (!output.versions.include(version)) continue;
      if (count > 0) letters[length++] = ',';
      for (const char letter : output.name) letters[length++] = letter;
      types[count++] = output.type;
    }
  }

  std::array<Oid, std::size(outputs)> types{};
  std::size_t count = 0;
  std::array<char, 1024> letters{};
  std::size_t length = 0;
};

template <int Version>
constexpr OutputList outputs_in(Version);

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
    // There are no blocks, no log and no JIT, so the counts after `rows` stay zero.
    Datum* next = out;
    for (const auto& [name, type, versions] : outputs) {
      const std::int64_t time = name == "stats_since" ? entry.opened_at : entry.extremes_since;
      if (versions.apply())
        *next++ = type == oid::numeric ? Numeric::small(0).to_datum()
                                       : Datum::of_integer(type == oid::timestamptz ? time : 0);
    }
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
  ledger().reset(role, database, query, false);
  return {};
}

TimestampTz reset_and_tell_time(Oid role, Oid database, std::int64_t query, bool only_extremes) {
  return TimestampTz{ledger().reset(role, database, query, only_extremes)};
}

Record history(Arena& arena) {
  const Ledger::History past = ledger().history();
  return record_of(arena, past.evictions, TimestampTz{past.reset_time});
}

template <int Version>
constexpr Builtin entry_function(Versions versions) {
  const OutputList& list = outputs_in<Version>;
  return Builtin{.name = extension_name,
                 .result = oid::record,
                 .parameters = oid_list<oid::boolean>,
                 .set = &entry_rows,
                 .output_types = std::span(list.types).first(list.count)}
      .volatile_()
      .named("showtext")
      .outputs({list.letters.data(), list.length})
      .in(versions);
}

constexpr auto functions = builtins(
    entry_function<16>(until(16)), entry_function<17>({17, 17}), entry_function<18>(since(18)),
    function<reset>("pg_stat_statements_reset")
        .volatile_()
        .named("userid,dbid,queryid")
        .with_defaults("0;0;0;")
        .in(until(16)),
    function<reset_and_tell_time>("pg_stat_statements_reset")
        .volatile_()
        .named("userid,dbid,queryid,minmax_only")
        .with_defaults("0;0;0;false;")
        .in(since(17)),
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
constexpr LaterVersion later_versions[] = {{"1.11", since(17)}, {"1.12", since(18)}};

}  // namespace

extern constinit const ExtensionDescriptor pg_stat_statements_extension{
    .name = "pg_stat_statements",
    .comment = "track planning and execution statistics of all SQL statements executed",
    .versions = versions,
    .modules = modules,
    .settings = settings,
    .script = script,
    .later_versions = later_versions};

}  // namespace pgwisp
