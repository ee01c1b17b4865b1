#include <algorithm>

#include <limits>
#include "catalog/cluster/cluster.h"
#include "catalog/transaction.h"
#include "sql/context/directory.h"
#include "sql/context/instance.h"
#include "sql/context/notifications.h"
#include "sql/context/session_access.h"
#include "sql/context/settings/server_settings.h"
#include "sql/context/statement_context.h"
#include "storage/locks/lock_manager.h"
#include "storage/transaction.h"
#include "types/containers/array.h"
#include "types/define.h"
#include "types/time/timestamp.h"
#include "types/value_io.h"

namespace pgwisp {
namespace {

using Xid8 = IntegerOf<oid::xid8, std::int64_t>;

Text version(CallFrame& frame) {
  return frame.arena().copy(fmt::format("PostgreSQL {} (pgwisp {}), {}-bit",
                                        statement_context(frame).setting("server_version"), PGWISP_VERSION,
                                        sizeof(void*) * 8));
}

Name role_name(CallFrame& frame, Oid role) {
  if (const auto* found = statement_context(frame).catalog().find<catalog::Role>(role))
    return frame.arena().copy(found->name);
  throw SqlError(SqlState::undefined_object, "invalid role OID: {}", role);
}

Name current_user(CallFrame& frame) { return role_name(frame, statement_context(frame).current_user()); }
Name session_user(CallFrame& frame) { return role_name(frame, statement_context(frame).session_user()); }
std::optional<Text> system_user(CallFrame& frame) {
  const SessionOptions& options = statement_context(frame).own_session().options();
  if (options.authentication.empty()) return std::nullopt;
  return frame.arena().copy(fmt::format("{}:{}", options.authentication, options.user));
}

Name current_database(CallFrame& frame) {
  return frame.arena().copy(statement_context(frame).catalog().database().name);
}

std::optional<Name> current_schema(CallFrame& frame) {
  const catalog::Transaction& catalog = statement_context(frame).catalog();
  if (catalog.explicit_search_path().empty()) return std::nullopt;
  return frame.arena().copy(catalog.schema_name(catalog.explicit_search_path().front()));
}

ArrayOf<oid::name_array> current_schemas(CallFrame& frame, bool includes_implicit) {
  const catalog::Transaction& catalog = statement_context(frame).catalog();
  ArrayBuilder names;
  for (const Oid schema : includes_implicit ? catalog.search_path() : catalog.explicit_search_path()) {
    names.add(Datum::of_bytes(catalog.schema_name(schema)));
  }
  return names.finish(frame.arena(), ElementType::builtin(oid::name));
}

Text current_query(CallFrame& frame) {
  return frame.arena().copy(statement_context(frame).own_session().statement_text());
}
Oid my_temporary_schema(CallFrame& frame) { return statement_context(frame).catalog().temporary_schema(); }
std::int32_t backend_pid(CallFrame& frame) { return statement_context(frame).own_session().link().process_id(); }
TimestampTz start_time(CallFrame& frame) { return {statement_context(frame).own_session().instance().start_time()}; }
TimestampTz load_time(CallFrame& frame) {
  return {statement_context(frame).own_session().instance().settings().load_time()};
}
/// The server has no log to recover from, and is never a standby.
bool is_in_recovery() { return false; }

Text setting(CallFrame& frame, Text name) { return frame.arena().copy(statement_context(frame).setting(name)); }

std::optional<Text> setting_if_known(CallFrame& frame, Text name, bool missing_is_null) {
  if (missing_is_null && statement_context(frame).settings().find(name) == nullptr) return std::nullopt;
  return setting(frame, name);
}

template <class Id>
Id transaction_id(CallFrame& frame) {
  return Id{static_cast<std::int64_t>(statement_context(frame).transaction().id())};
}

/// How many transactions have begun since; the most there can be for the three IDs that no transaction has.
std::int32_t transaction_age(CallFrame& frame, IntegerOf<oid::xid, std::uint32_t> id) {
  if (id.value < 3) return std::numeric_limits<std::int32_t>::max();
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(statement_context(frame).transaction().id()) - id.value);
}

template <class Id>
std::optional<Id> assigned_transaction_id(CallFrame& frame) {
  if (statement_context(frame).transaction().id_if_assigned() == 0) return std::nullopt;
  return transaction_id<Id>(frame);
}

template <int SessionOptions::* Port>
std::optional<std::int32_t> port(CallFrame& frame) {
  const SessionOptions& options = statement_context(frame).own_session().options();
  return options.client_address.empty() ? std::nullopt : std::optional(options.*Port);
}

template <std::string SessionOptions::* Address>
DatumOf<oid::inet> address(CallFrame& frame) {
  const std::string_view text = statement_context(frame).own_session().options().*Address;
  if (text.empty()) return {Datum::null()};
  // An IPv6 address may end in a zone, which inet cannot hold.
  return {ValueIo(frame.context(), frame.arena(), oid::inet).input(text.substr(0, text.find('%')))};
}

ArrayOf<oid::int4_array> blocking_pids(CallFrame& frame, std::int32_t process_id) {
  ArrayBuilder blockers;
  for (const std::int32_t blocker :
       statement_context(frame).own_session().instance().cluster().locks().blocking_processes(process_id)) {
    blockers.add(Datum::of_integer(blocker));
  }
  return blockers.finish(frame.arena(), ElementType::builtin(oid::int4));
}

bool is_blocked_by_any(CallFrame& frame, std::int32_t process_id, ArrayOf<oid::int4_array> candidates) {
  const auto blockers =
      statement_context(frame).own_session().instance().cluster().locks().blocking_processes(process_id);
  for (const Datum candidate : candidates) {
    if (!candidate.is_null() && std::ranges::count(blockers, candidate.integer()) > 0) return true;
  }
  return false;
}

struct Channels {
  const std::vector<std::string>* names;
  std::size_t next_index = 0;

  std::optional<Text> next(Arena& arena) {
    if (next_index >= names->size()) return std::nullopt;
    return arena.copy((*names)[next_index++]);
  }
};

Channels listening_channels(CallFrame& frame) {
  return {&statement_context(frame).own_session().listener().channels()};
}

constexpr auto information_functions = builtins(
    function<version>("version").stable(), function<current_user>("current_user").stable(),
    function<current_user>("getpgusername").stable(), function<session_user>("session_user").stable(),
    function<current_database>("current_database").stable(), function<current_schema>("current_schema").stable(),
    function<current_schemas>("current_schemas").stable(), function<current_query>("current_query").volatile_(),
    function<my_temporary_schema>("pg_my_temp_schema").stable(), function<backend_pid>("pg_backend_pid").stable(),
    function<start_time>("pg_postmaster_start_time").stable(), function<load_time>("pg_conf_load_time").stable(),
    function<is_in_recovery>("pg_is_in_recovery").volatile_(), function<setting>("current_setting").stable(),
    function<setting_if_known>("current_setting").stable(),
    function<transaction_id<std::int64_t>>("txid_current").stable(),
    function<assigned_transaction_id<std::int64_t>>("txid_current_if_assigned").stable(),
    function<transaction_age>("age").stable(), function<transaction_id<Xid8>>("pg_current_xact_id").stable(),
    function<assigned_transaction_id<Xid8>>("pg_current_xact_id_if_assigned").stable(),
    function<port<&SessionOptions::client_port>>("inet_client_port").stable(),
    function<port<&SessionOptions::server_port>>("inet_server_port").stable(),
    function<address<&SessionOptions::client_address>>("inet_client_addr").stable(),
    function<address<&SessionOptions::server_address>>("inet_server_addr").stable(),
    function<system_user>("system_user").stable(), function<blocking_pids>("pg_blocking_pids").volatile_(),
    function<is_blocked_by_any>("pg_isolation_test_session_is_blocked").volatile_(),
    set_function<listening_channels>("pg_listening_channels").stable());

}  // namespace

extern constinit const Module session_information_module{.functions = information_functions};

}  // namespace pgwisp
