#include <limits>
#include "base/sql_error.h"

#include "catalog/activity/relation_counts.h"
#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "types/define.h"
#include "types/time/timestamp.h"

// What monitoring and administration tools ask of a server that is never a standby, has no log files, and whose few
// counters are never out of date.
namespace pgwisp {
namespace {

using LogPosition = IntegerOf<3220, std::uint64_t>;
using TransactionId = IntegerOf<oid::xid, std::uint32_t>;

void require_administrator(CallFrame& frame) {
  const StatementContext& session = statement_context(frame);
  if (!catalog::is_superuser(statement_context(frame).catalog(), session.current_user()))
    throw SqlError(SqlState::insufficient_privilege, "permission denied for function")
        .hint("Only a superuser may call it.");
}

template <class... Targets>
Void reset_counters(CallFrame& frame, Targets...) {
  require_administrator(frame);
  return {};
}

Void reset_all_relation_counts(CallFrame& frame) {
  require_administrator(frame);
  statement_context(frame).catalog().counts().database().reset_all();
  return {};
}

Void reset_relation_counts(CallFrame& frame, Oid relation) {
  require_administrator(frame);
  const catalog::Transaction& catalog = statement_context(frame).catalog();
  if (catalog.find<catalog::Relation>(relation) != nullptr) catalog.counts().database().reset(relation);
  return {};
}

Void reset_shared_counters(CallFrame& frame, Text target) {
  require_administrator(frame);
  if (target == "archiver" || target == "bgwriter" || target == "recovery_prefetch" || target == "wal") return {};
  throw SqlError(SqlState::invalid_parameter_value, "unrecognized reset target: \"{}\"", target.view());
}

Void refresh_counters() { return {}; }

template <class Result, class... Parameters>
Result steer_recovery(Parameters...) {
  throw SqlError(SqlState::object_not_in_prerequisite_state, "recovery is not in progress");
}

std::optional<TimestampTz> last_replay_time() { return std::nullopt; }
std::optional<LogPosition> last_standby_position() { return std::nullopt; }

TimestampTz commit_time(CallFrame& frame, TransactionId) {
  if (statement_context(frame).setting("track_commit_timestamp") == "on") throw not_supported("commit timestamps");
  throw SqlError(SqlState::object_not_in_prerequisite_state, "could not get commit timestamp data");
}

std::optional<Text> log_file(CallFrame& frame) {
  require_administrator(frame);
  return std::nullopt;
}

std::optional<Text> log_file_in_format(CallFrame& frame, std::optional<Text> format) {
  if (!format || *format == "stderr" || *format == "csvlog" || *format == "jsonlog") return log_file(frame);
  throw SqlError(SqlState::invalid_parameter_value, "log format \"{}\" is not supported", format->view());
}

bool rotate_log_file(CallFrame& frame) {
  require_administrator(frame);
  statement_context(frame).warn(SqlState::warning, "rotation not possible because log collection not active");
  return false;
}

bool has_jit() { return false; }

/// No multixact is ever made, so the next is always the first.
std::int32_t multixact_age(TransactionId id) {
  return id.value == 0 ? std::numeric_limits<std::int32_t>::max() : static_cast<std::int32_t>(1 - id.value);
}

constexpr auto administration_functions = builtins(
    function<reset_all_relation_counts>("pg_stat_reset").volatile_(),
    function<reset_relation_counts>("pg_stat_reset_single_table_counters").volatile_(),
    function<reset_counters<Oid>>("pg_stat_reset_single_function_counters").volatile_(),
    function<reset_counters<std::optional<Text>>>("pg_stat_reset_slru").volatile_(),
    function<reset_shared_counters>("pg_stat_reset_shared").volatile_(),
    function<refresh_counters>("pg_stat_clear_snapshot").volatile_(),
    function<refresh_counters>("pg_stat_force_next_flush").volatile_(),
    function<steer_recovery<bool>>("pg_is_wal_replay_paused").volatile_(),
    function<steer_recovery<Text>>("pg_get_wal_replay_pause_state").volatile_(),
    function<steer_recovery<Void>>("pg_wal_replay_pause").volatile_(),
    function<steer_recovery<Void>>("pg_wal_replay_resume").volatile_(),
    function<steer_recovery<bool, bool, std::int32_t>>("pg_promote")
        .volatile_()
        .named("wait,wait_seconds")
        .with_defaults("true;60;"),
    function<last_standby_position>("pg_last_wal_receive_lsn").volatile_(),
    function<last_standby_position>("pg_last_wal_replay_lsn").volatile_(),
    function<last_replay_time>("pg_last_xact_replay_timestamp").volatile_(),
    function<commit_time>("pg_xact_commit_timestamp").volatile_(), function<log_file>("pg_current_logfile").volatile_(),
    function<log_file_in_format>("pg_current_logfile").volatile_(),
    function<rotate_log_file>("pg_rotate_logfile").volatile_(), function<has_jit>("pg_jit_available").volatile_(),
    function<multixact_age>("mxid_age").stable());

}  // namespace

extern constinit const Module administration_module{.functions = administration_functions};

}  // namespace pgwisp
