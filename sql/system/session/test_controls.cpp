// The functions by which a test steers its database: see docs/controls.md.
#include "sql/system/session/test_controls.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "catalog/cluster/connection.h"
#include "catalog/cluster/database.h"
#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "sql/context/session_access.h"
#include "sql/context/statement_context.h"
#include "types/define.h"
#include "types/text/collation.h"
#include "types/text/regex/borrowed_regex.h"
#include "types/time/intervals/interval.h"
#include "types/time/moments/moments.h"

namespace pgwisp {
namespace test_controls {
namespace {

constexpr std::size_t longest_pattern = 10'000;
/// The years 1 to 9999, in UTC.
constexpr std::int64_t earliest_time = -730'119 * microseconds_per_day;
constexpr std::int64_t end_of_times = 2'921'940 * microseconds_per_day;

catalog::Database& owned_database(CallFrame& frame) {
  const catalog::Transaction& catalog = statement_context(frame).catalog();
  catalog::require_ownership(catalog, catalog.database());
  return catalog.connection().database();
}

/// A control that passed over a NULL would leave a test running without it.
template <class Value>
Value given(const std::optional<Value>& argument, std::string_view name) {
  if (!argument) throw SqlError(SqlState::null_value_not_allowed, "argument \"{}\" must not be null", name);
  return *argument;
}

std::int64_t checked_time(std::int64_t time) {
  if (time >= earliest_time && time < end_of_times) return time;
  throw SqlError(SqlState::datetime_field_overflow, "the clock must stay within the years 1 to 9999");
}

std::optional<TimestampTz> set_clock(CallFrame& frame, std::optional<TimestampTz> time) {
  owned_database(frame).sources.freeze(time ? checked_time(time->value) : ControlledSources::running);
  return time;
}

TimestampTz advance_clock(CallFrame& frame, std::optional<Interval> step) {
  ControlledSources& sources = owned_database(frame).sources;
  for (;;) {
    const std::int64_t frozen = sources.frozen_time();
    const std::int64_t from = frozen == ControlledSources::running ? current_timestamp() : frozen;
    const std::int64_t to = checked_time(add_interval(from, given(step, "step"), &session_zone(frame.context())));
    if (sources.move_clock(frozen, to)) return {to};
  }
}

Void seed(CallFrame& frame, std::optional<std::int64_t> value) {
  owned_database(frame).sources.set_seed(value);
  return {};
}

std::string checked_pattern(const std::optional<Text>& argument, CallFrame& frame) {
  const std::string_view pattern = given(argument, "pattern").view();
  if (pattern.size() > longest_pattern)
    throw SqlError(SqlState::program_limit_exceeded, "a pattern may have at most {} bytes", longest_pattern);
  matches_trap("", pattern, frame.context());
  return std::string(pattern);
}

SqlState checked_error(std::string_view code) {
  const auto fits = [](char c) { return ascii::is_digit(c) || (c >= 'A' && c <= 'Z'); };
  if (code.size() != 5 || !std::ranges::all_of(code, fits)) {
    throw SqlError(SqlState::invalid_parameter_value, "invalid SQLSTATE code \"{}\"", code)
        .hint("A code has five digits or capital letters, such as 40001 or 40P01.");
  }
  if (code < "03") throw SqlError(SqlState::invalid_parameter_value, "SQLSTATE {} is not that of an error", code);
  return SqlState{pack_sql_state(code)};
}

Void fail(CallFrame& frame, std::optional<Text> pattern, std::optional<Text> code, std::optional<std::int32_t> times) {
  catalog::Traps& traps = owned_database(frame).traps;
  catalog::Trap fault{checked_pattern(pattern, frame), checked_error(given(code, "sqlstate").view())};
  const std::int32_t count = given(times, "times");
  if (count < 0) throw SqlError(SqlState::invalid_parameter_value, "argument \"times\" must not be negative");
  if (count == 0) {
    traps.remove_faults(fault.pattern);
  } else {
    traps.set(std::move(fault), count);
  }
  return {};
}

Void pause(CallFrame& frame, std::optional<Text> pattern) {
  catalog::Traps& traps = owned_database(frame).traps;
  traps.set({checked_pattern(pattern, frame), std::nullopt}, 1);
  return {};
}

Void await_pause(CallFrame& frame) {
  const catalog::Traps& traps = owned_database(frame).traps;
  if (const catalog::Traps::Pauses pauses = traps.pauses(); pauses.set + pauses.holding == 0) {
    throw SqlError(SqlState::object_not_in_prerequisite_state, "there is no pause to wait for")
        .hint("Call pgwisp_pause(pattern) first.");
  }
  while (traps.pauses().set > 0) sleep_until(std::chrono::steady_clock::now() + std::chrono::milliseconds(1));
  return {};
}

std::int32_t resume(CallFrame& frame) { return owned_database(frame).traps.resume(); }

/// The controls go back at once, so that the same statement can set them anew.
Void reset(CallFrame& frame) {
  catalog::Database& database = owned_database(frame);
  StatementContext& session = statement_context(frame);
  if (database.start.image == nullptr) {
    const std::string& name = session.catalog().database().name;
    throw SqlError(SqlState::object_not_in_prerequisite_state, "database \"{}\" {}", name,
                   database.is_fork ? "was not forked by this server" : "is not a fork")
        .hint("Connect to \"{}~NAME\", which can be reset.", name);
  }
  session.own_session().request_reset();
  database.sources.copy_from(database.start.sources);
  database.traps.remove_all();
  return {};
}

Text keep(CallFrame& frame) {
  owned_database(frame);
  const catalog::Transaction& catalog = statement_context(frame).catalog();
  return frame.arena().copy(catalog.cluster().keep_copy_of(catalog.database()));
}

constexpr auto functions =
    builtins(function<set_clock>("pgwisp_set_clock").volatile_(),
             function<advance_clock>("pgwisp_advance_clock").volatile_(), function<seed>("pgwisp_seed").volatile_(),
             function<fail>("pgwisp_fail").volatile_().named("pattern,sqlstate,times").with_defaults("1;"),
             function<pause>("pgwisp_pause").volatile_().named("pattern"),
             function<await_pause>("pgwisp_await_pause").volatile_(), function<resume>("pgwisp_resume").volatile_(),
             function<reset>("pgwisp_reset").volatile_(), function<keep>("pgwisp_keep").volatile_());

}  // namespace
}  // namespace test_controls

extern constinit const Module test_control_module{.functions = test_controls::functions};

bool is_test_control(std::string_view name) {
  return std::ranges::count(test_control_module.functions, name, &Builtin::name) != 0;
}

bool matches_trap(std::string_view statement, std::string_view pattern, CallContext& context) {
  const regex::Options options{.ignores_case = true,
                               .alphabet = alphabet_of(context.collation(oid::default_collation))};
  return regex::BorrowedRegex().get(pattern, options).occurs_in(statement);
}

}  // namespace pgwisp
