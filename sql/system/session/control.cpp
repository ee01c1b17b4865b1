#include <algorithm>

#include "catalog/privileges.h"
#include "sql/session/session_state.h"
#include "sql/statements/setting_changes.h"
#include "storage/table.h"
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

class ShownAsSleeping {
 public:
  explicit ShownAsSleeping(SessionLink& link) : link_(link) { link_.note_sleeping(true); }
  ~ShownAsSleeping() { link_.note_sleeping(false); }

 private:
  SessionLink& link_;
};

Void sleep_seconds(CallFrame& frame, double seconds) {
  const ShownAsSleeping shown(session_of(frame).link());
  if (seconds > 0) sleep_until(after_seconds(seconds));
  return {};
}

Void sleep_for(CallFrame& frame, Interval length) {
  return sleep_seconds(frame, static_cast<double>(length.span()) / microseconds_per_second);
}

Void sleep_until_time(CallFrame& frame, TimestampTz time) {
  const double microseconds = static_cast<double>(time.value) - static_cast<double>(current_timestamp());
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

bool signal_session(std::int32_t process_id, SessionLink::Signal signal, SessionState& session) {
  SessionDirectory& directory = session.instance().sessions();
  const std::optional<Oid> owner = directory.user_of(process_id);
  if (owner) require_right_to_signal(*owner, signal, session.catalog());
  if (!owner || !directory.signal(process_id, signal)) {
    session.reporter().warning(SqlState::warning,
                               fmt::format("PID {} is not a PostgreSQL backend process", process_id));
    return false;
  }
  session.interruptions().serve();
  return true;
}

bool cancel_backend(CallFrame& frame, std::int32_t process_id) {
  return signal_session(process_id, SessionLink::cancel, session_of(frame));
}

bool terminate_backend(CallFrame& frame, std::int32_t process_id, std::int64_t milliseconds) {
  if (milliseconds < 0) throw SqlError(SqlState::numeric_value_out_of_range, "\"timeout\" must not be negative");
  SessionState& session = session_of(frame);
  if (!signal_session(process_id, SessionLink::terminate, session)) return false;
  if (milliseconds == 0) return true;
  const Deadline give_up = after_seconds(static_cast<double>(milliseconds) / 1000);
  while (session.instance().sessions().user_of(process_id)) {
    if (Clock::now() >= give_up) {
      session.reporter().warning(
          SqlState::warning,
          fmt::format("backend with PID {} did not terminate within {} milliseconds", process_id, milliseconds));
      return false;
    }
    sleep_until(Clock::now() + std::chrono::milliseconds(1));
  }
  return true;
}

Text set_config(CallFrame& frame, std::optional<Text> name, std::optional<Text> value, std::optional<bool> is_local) {
  if (!name) throw SqlError(SqlState::null_value_not_allowed, "SET requires parameter name");
  SessionState& session = session_of(frame);
  const SettingDefinition& definition = session.settings().find_or_define(*name);
  change_setting(definition, value ? std::optional(value->view()) : std::nullopt,
                 is_local.value_or(false) ? SettingScope::local : SettingScope::session, SettingSource::session,
                 session);
  return frame.arena().copy(current_setting(session, definition));
}

Void notify(CallFrame& frame, std::optional<Text> channel, std::optional<Text> payload) {
  session_of(frame).listener().notify(channel.value_or(Text()), payload.value_or(Text()));
  return {};
}

double queue_usage(CallFrame& frame) { return session_of(frame).listener().queue_usage(); }

struct Position {
  static constexpr Oid type_oid = oid::tid;
  Datum to_datum() const { return value; }

  Datum value;
};

/// For WHERE CURRENT OF: the ctid of the version that the statement sees of the cursor's row, or NULL.
Position cursor_position(CallFrame& frame, std::optional<BytesOf<oid::refcursor>> name, Oid relation) {
  SessionState& session = session_of(frame);
  if (!name) throw SqlError(SqlState::null_value_not_allowed, "the cursor of WHERE CURRENT OF is null");
  const Portal* cursor = session.portals().find(name->view());
  if (cursor == nullptr) throw SqlError(SqlState::invalid_cursor_name, "cursor \"{}\" does not exist", name->view());
  const Datum position = cursor->current_position(relation);
  if (position.is_null()) return {position};
  const storage::Table& store = session.catalog().table_store(session.catalog().relation(relation).store);
  const storage::Row row = store.fetch_current(session.snapshot(), storage::row_at_tid(position.integer()));
  return {row ? Datum::of_integer(storage::tid_of(row.id)) : Datum::null()};
}

constexpr auto control_functions = builtins(
    function<sleep_seconds>("pg_sleep").volatile_(), function<sleep_for>("pg_sleep_for").volatile_(),
    function<sleep_until_time>("pg_sleep_until").volatile_(), function<cancel_backend>("pg_cancel_backend").volatile_(),
    function<terminate_backend>("pg_terminate_backend").volatile_().named("pid,timeout").with_defaults("0;"),
    function<set_config>("set_config").volatile_(), function<notify>("pg_notify").volatile_(),
    function<queue_usage>("pg_notification_queue_usage").volatile_(),
    function<cursor_position>("pgwisp_cursor_position").stable());

}  // namespace

extern constinit const Module session_control_module{.functions = control_functions};

}  // namespace pgwisp
