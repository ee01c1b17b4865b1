#include <algorithm>

#include "catalog/privileges.h"
#include "catalog/transaction.h"
#include "sql/context/directory.h"
#include "sql/context/instance.h"
#include "sql/context/notifications.h"
#include "sql/context/session_access.h"
#include "sql/context/settings/server_settings.h"
#include "sql/context/statement_context.h"
#include "storage/table.h"
#include "storage/transaction.h"
#include "types/controlled_sources.h"
#include "types/define.h"
#include "types/time/intervals/interval.h"

namespace pgwisp {
namespace {

using Clock = std::chrono::steady_clock;

/// Longer than any server lives, and short enough not to overflow the clock.
constexpr double longest_wait_seconds = 3e9;

Deadline after_seconds(double seconds) {
  const std::chrono::duration<double> wait(std::min(seconds, longest_wait_seconds));
  return Clock::now() + std::chrono::ceil<Clock::duration>(wait);
}

Void sleep_seconds(CallFrame& frame, double seconds) {
  const ShownWait shown(statement_context(frame).own_session().link(), SessionLink::Wait::sleep);
  if (seconds > 0) sleep_until(after_seconds(seconds));
  return {};
}

Void sleep_for(CallFrame& frame, Interval length) {
  return sleep_seconds(frame, static_cast<double>(length.span()) / microseconds_per_second);
}

Void sleep_until_time(CallFrame& frame, TimestampTz time) {
  const double microseconds = static_cast<double>(time.value) - static_cast<double>(controlled_time());
  return sleep_seconds(frame, microseconds / microseconds_per_second);
}

void require_right_to_signal(Oid owner, SessionLink::Signal signal, const catalog::Transaction& catalog) {
  const bool cancels = signal == SessionLink::cancel;
  if (catalog::is_superuser(catalog, owner) && !catalog::is_superuser(catalog, catalog.role())) {
    throw SqlError(SqlState::insufficient_privilege, "must be a superuser to {}",
                   cancels ? "cancel superuser query" : "terminate superuser process");
  }
  if (catalog::has_privileges_of(catalog, catalog.role(), owner)) return;
  const catalog::Role* signaller = catalog.find_role("pg_signal_backend");
  if (signaller != nullptr && catalog::has_privileges_of(catalog, catalog.role(), signaller->oid)) return;
  throw SqlError(SqlState::insufficient_privilege,
                 "must be a member of the role whose {} or member of pg_signal_backend",
                 cancels ? "query is being canceled" : "process is being terminated");
}

bool signal_session(std::int32_t process_id, SessionLink::Signal signal, StatementContext& session) {
  SessionDirectory& directory = session.own_session().instance().sessions();
  const std::optional<Oid> owner = directory.user_of(process_id);
  if (owner) require_right_to_signal(*owner, signal, session.catalog());
  if (!owner || !directory.signal(process_id, signal)) {
    session.warn(SqlState::warning, fmt::format("PID {} is not a PostgreSQL backend process", process_id));
    return false;
  }
  session.own_session().serve_interrupts();
  return true;
}

bool cancel_backend(CallFrame& frame, std::int32_t process_id) {
  return signal_session(process_id, SessionLink::cancel, statement_context(frame));
}

bool terminate_backend(CallFrame& frame, std::int32_t process_id, std::int64_t milliseconds) {
  if (milliseconds < 0) throw SqlError(SqlState::numeric_value_out_of_range, "\"timeout\" must not be negative");
  StatementContext& session = statement_context(frame);
  if (!signal_session(process_id, SessionLink::terminate, session)) return false;
  if (milliseconds == 0) return true;
  const Deadline give_up = after_seconds(static_cast<double>(milliseconds) / 1000);
  while (session.own_session().instance().sessions().user_of(process_id)) {
    if (Clock::now() >= give_up) {
      session.warn(SqlState::warning, fmt::format("backend with PID {} did not terminate within {} milliseconds",
                                                  process_id, milliseconds));
      return false;
    }
    sleep_until(Clock::now() + std::chrono::milliseconds(1));
  }
  return true;
}

Text set_config(CallFrame& frame, std::optional<Text> name, std::optional<Text> value, std::optional<bool> is_local) {
  if (!name) throw SqlError(SqlState::null_value_not_allowed, "SET requires parameter name");
  return frame.arena().copy(statement_context(frame).own_session().set_config(
      *name, value ? std::optional(value->view()) : std::nullopt, is_local.value_or(false)));
}

bool reload_settings(CallFrame& frame) {
  StatementContext& session = statement_context(frame);
  if (!catalog::is_superuser(session.catalog(), session.current_user()))
    throw SqlError(SqlState::insufficient_privilege, "permission denied for function pg_reload_conf");
  session.own_session().instance().settings().reload();
  return true;
}

Void notify(CallFrame& frame, std::optional<Text> channel, std::optional<Text> payload) {
  statement_context(frame).own_session().listener().notify(channel.value_or(Text()), payload.value_or(Text()));
  return {};
}

double queue_usage(CallFrame& frame) { return statement_context(frame).own_session().listener().queue_usage(); }

struct Position {
  static constexpr Oid type_oid = oid::tid;
  Datum to_datum() const { return value; }

  Datum value;
};

/// For WHERE CURRENT OF: the ctid of the version that the statement sees of the cursor's row, or NULL.
Position cursor_position(CallFrame& frame, std::optional<BytesOf<oid::refcursor>> name, Oid relation) {
  StatementContext& session = statement_context(frame);
  if (!name) throw SqlError(SqlState::null_value_not_allowed, "the cursor of WHERE CURRENT OF is null");
  const Datum position = session.own_session().cursor_position(name->view(), relation);
  if (position.is_null()) return {position};
  const storage::Table& store = session.catalog().table_store(session.catalog().relation(position.second_word()).store);
  const storage::Row row = store.fetch_current(session.snapshot(), storage::row_at_tid(position.integer()));
  return {row ? Datum::of_integer(storage::tid_of(row.id)) : Datum::null()};
}

/// The table that holds that row, which may be a descendant of the one that the cursor names.
std::optional<Oid> cursor_table(CallFrame& frame, BytesOf<oid::refcursor> name, Oid relation) {
  const Datum position = statement_context(frame).own_session().cursor_position(name.view(), relation);
  return position.is_null() ? std::nullopt : std::optional<Oid>(position.second_word());
}

constexpr auto control_functions = builtins(
    function<sleep_seconds>("pg_sleep").volatile_(), function<sleep_for>("pg_sleep_for").volatile_(),
    function<sleep_until_time>("pg_sleep_until").volatile_(), function<cancel_backend>("pg_cancel_backend").volatile_(),
    function<terminate_backend>("pg_terminate_backend").volatile_().named("pid,timeout").with_defaults("0;"),
    function<set_config>("set_config").volatile_(), function<notify>("pg_notify").volatile_(),
    function<reload_settings>("pg_reload_conf").volatile_(),
    function<queue_usage>("pg_notification_queue_usage").volatile_(),
    function<cursor_position>("pgwisp_cursor_position").stable(),
    function<cursor_table>("pgwisp_cursor_table").stable());

}  // namespace

extern constinit const Module session_control_module{.functions = control_functions};

}  // namespace pgwisp
