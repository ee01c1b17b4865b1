#include "base/ascii.h"
#include "catalog/cluster/cluster.h"
#include "catalog/privileges.h"
#include "sql/context/instance.h"
#include "sql/context/session_access.h"
#include "sql/context/shared_transactions.h"
#include "sql/context/statement_context.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"
#include "storage/locks/lock_manager.h"
#include "storage/row.h"
#include "types/time/zones/time_zone.h"
#include "types/time/zones/zone_abbreviations.h"

/// The views of what the server and its sessions are doing now.
namespace pgwisp::system_tables {
namespace {

void pg_settings(SystemRows& rows) {
  for (const SettingRow& setting : rows.context().own_session().setting_rows()) {
    rows.add({{"name", setting.name},
              {"setting", setting.setting},
              {"unit", setting.unit},
              {"category", setting.category},
              {"context", setting.context},
              {"vartype", setting.vartype},
              {"source", setting.source},
              {"min_val", setting.min_value},
              {"max_val", setting.max_value},
              {"enumvals", Cell::unless_empty(setting.enum_values)},
              {"boot_val", setting.boot_value},
              {"reset_val", setting.reset_value},
              {"pending_restart", setting.awaits_restart}});
  }
}

bool may_watch(const catalog::Transaction& catalog, const ActivityRow& session) {
  constexpr Oid read_all_stats_role = 3375;
  return catalog::has_privileges_of(catalog, catalog.role(), session.user) ||
         catalog::has_privileges_of(catalog, catalog.role(), read_all_stats_role);
}

void set_private_activity(SystemRows& rows, const ActivityRow& session) {
  rows.set({{"client_addr", Cell::unless_empty(session.client_address)},
            {"client_port", session.client_address.empty() ? -1 : session.client_port},
            {"backend_start", session.backend_start},
            {"xact_start", session.transaction_start},
            {"query_start", session.query_start},
            {"state_change", session.state_change},
            {"wait_event_type", session.wait_event_type},
            {"wait_event", session.wait_event},
            {"state", session.state},
            {"query", session.query},
            {"backend_type", "client backend"}});
}

void pg_stat_activity(SystemRows& rows) {
  const std::vector<storage::LockListing> locks = rows.catalog().cluster().locks().list();
  const catalog::Transaction& catalog = rows.catalog();
  for (const ActivityRow& session : rows.context().own_session().activity_rows()) {
    if (may_watch(catalog, session)) {
      set_private_activity(rows, session);
    } else {
      rows.set({{"query", "<insufficient privilege>"}});
    }
    for (const storage::LockListing& lock : locks) {
      if (lock.process_id == session.process_id && lock.tag.kind == storage::LockKind::transaction && lock.granted)
        rows.set({{"backend_xid", static_cast<Oid>(lock.tag.id)}});
    }
    if (const auto* database = catalog.cluster_objects().find(session.database))
      rows.set({{"datname", database->name}});
    rows.add({{"datid", session.database},
              {"pid", session.process_id},
              {"usesysid", session.user},
              {"usename", rows.role_name(session.user)},
              {"application_name", session.application_name}});
  }
}

void pg_stat_ssl(SystemRows& rows) {
  for (const ActivityRow& session : rows.context().own_session().activity_rows()) {
    if (!may_watch(rows.catalog(), session)) continue;
    if (const std::optional<Encryption>& tls = session.encryption)
      rows.set({{"version", tls->version}, {"cipher", tls->cipher}, {"bits", tls->bits}});
    rows.add({{"pid", session.process_id}, {"ssl", session.encryption.has_value()}});
  }
}

void pg_stat_gssapi(SystemRows& rows) {
  for (const ActivityRow& session : rows.context().own_session().activity_rows()) {
    if (may_watch(rows.catalog(), session))
      rows.add({{"pid", session.process_id},
                {"gss_authenticated", false},
                {"encrypted", false},
                {"credentials_delegated", false}});
  }
}

void pg_prepared_statements(SystemRows& rows) {
  for (const PreparedStatementRow& statement : rows.context().own_session().prepared_statement_rows()) {
    rows.add({{"name", statement.name},
              {"statement", statement.statement},
              {"prepare_time", statement.prepare_time},
              {"parameter_types", statement.parameter_types},
              {"result_types", statement.result_types},
              {"from_sql", statement.from_sql},
              {"generic_plans", statement.runs},
              {"custom_plans", 0}});
  }
}

void pg_prepared_xacts(SystemRows& rows) {
  for (const PreparedTransactionRow& prepared :
       rows.context().own_session().instance().prepared_transactions().rows()) {
    const catalog::Catalog& cluster = rows.catalog().cluster_objects();
    if (const auto* owner = cluster.find(prepared.owner)) rows.set({{"owner", owner->name}});
    if (const auto* database = cluster.find(prepared.database)) rows.set({{"database", database->name}});
    rows.add(
        {{"transaction", static_cast<Oid>(prepared.id)}, {"gid", prepared.name}, {"prepared", prepared.prepare_time}});
  }
}

void pg_cursors(SystemRows& rows) {
  for (const CursorRow& cursor : rows.context().own_session().cursor_rows()) {
    rows.add({{"name", cursor.name},
              {"statement", cursor.statement},
              {"is_holdable", cursor.is_holdable},
              {"is_binary", cursor.is_binary},
              {"is_scrollable", cursor.is_scrollable},
              {"creation_time", cursor.creation_time}});
  }
}

/// A row is locked under its first version, in a store whose table is known only within its database.
void set_locked_row(SystemRows& rows, const storage::LockTag& tag) {
  const std::int64_t tid = storage::tid_of(tag.id);
  rows.set({{"page", tid >> 16}, {"tuple", tid & 0xffff}});
  if (tag.database != rows.catalog().database().oid) return;
  for (const catalog::Relation* table : rows.catalog().objects().all<catalog::Relation>()) {
    if (table->store == tag.scope) rows.set({{"relation", table->oid}});
  }
}

void set_locked_thing(SystemRows& rows, const storage::LockTag& tag) {
  const auto low = static_cast<Oid>(tag.id);
  switch (tag.kind) {
    case storage::LockKind::relation: return rows.set({{"relation", low}});
    case storage::LockKind::tuple: return set_locked_row(rows, tag);
    case storage::LockKind::transaction: return rows.set({{"transactionid", low}, {"database", Cell::null()}});
    case storage::LockKind::object: return rows.set({{"classid", tag.scope}, {"objid", low}, {"objsubid", 0}});
    case storage::LockKind::advisory:
      return rows.set({{"classid", tag.id >> 32}, {"objid", low}, {"objsubid", tag.scope}});
    default: return;
  }
}

void pg_locks(SystemRows& rows) {
  for (const storage::LockListing& lock : rows.catalog().cluster().locks().list()) {
    const bool is_prepared = lock.process_id == 0;
    if (is_prepared && lock.tag.kind == storage::LockKind::database_use) continue;
    const std::string virtual_id = is_prepared ? "-1/0" : std::to_string(lock.process_id) + "/1";
    if (lock.tag.kind == storage::LockKind::database_use && lock.granted &&
        lock.mode == storage::LockMode::row_exclusive) {
      rows.set({{"locktype", "virtualxid"}, {"virtualxid", virtual_id}, {"mode", "ExclusiveLock"}});
    } else {
      rows.set({{"locktype", storage::lock_kind_name(lock.tag.kind)},
                {"database", lock.tag.database},
                {"mode", storage::lock_mode_name(lock.mode)}});
      set_locked_thing(rows, lock.tag);
    }
    rows.add({{"virtualtransaction", virtual_id},
              {"pid", Cell::when(!is_prepared, lock.process_id)},
              {"granted", lock.granted},
              {"fastpath", lock.fast_path}});
  }
}

void pg_timezone_names(SystemRows& rows) {
  constexpr std::int64_t microseconds_per_second = 1'000'000;
  for (const std::string& name : TimeZone::installed_names()) {
    const std::optional<TimeZone> zone = TimeZone::find(name);
    if (!zone) continue;
    const ZoneState state = zone->at_utc(rows.context().transaction_start() / microseconds_per_second);
    rows.add({{"name", name},
              {"abbrev", state.abbreviation},
              {"utc_offset", std::to_string(state.offset) + " seconds"},
              {"is_dst", state.is_daylight}});
  }
}

void pg_timezone_abbrevs(SystemRows& rows) {
  constexpr std::int64_t microseconds_per_second = 1'000'000;
  const TimeZone* session_zone = rows.context().formats().time_zone;
  for (const std::string_view name : abbreviation_names(session_zone)) {
    const std::optional<NamedZone> zone = NamedZone::of_abbreviation(name, session_zone);
    if (!zone) continue;
    const ZoneState state = zone->at_utc(rows.context().transaction_start() / microseconds_per_second);
    rows.add(
        {{"abbrev", name}, {"utc_offset", std::to_string(state.offset) + " seconds"}, {"is_dst", state.is_daylight}});
  }
}

constexpr SystemTable activity_view_list[] = {
    {12104, "pg_settings", 12106, 12105,
     "name text, setting text, unit text, category text, short_desc text, extra_desc text, context text, "
     "vartype text, source text, min_val text, max_val text, enumvals _text, boot_val text, reset_val text, "
     "sourcefile text, sourceline int4, pending_restart bool",
     pg_settings, 150},
    {12222, "pg_stat_activity", 12224, 12223,
     "datid oid, datname name, pid int4, leader_pid int4, usesysid oid, usename name, application_name text, "
     "client_addr inet, client_hostname text, client_port int4, backend_start timestamptz, xact_start timestamptz, "
     "query_start timestamptz, state_change timestamptz, wait_event_type text, wait_event text, state text, "
     "backend_xid xid, backend_xmin xid, query_id int8, query text, backend_type text",
     pg_stat_activity, 10},
    {12095, "pg_prepared_statements", 12097, 12096,
     "name text, statement text, prepare_time timestamptz, parameter_types _regtype, result_types _regtype since 16, "
     "from_sql bool, generic_plans int8, custom_plans int8",
     pg_prepared_statements, 5},
    {12090, "pg_prepared_xacts", 12092, 12091,
     "transaction xid, gid text, prepared timestamptz, owner name, database name", pg_prepared_xacts},
    {12077, "pg_cursors", 12079, 12078,
     "name text, statement text, is_holdable bool, is_binary bool, is_scrollable bool, creation_time timestamptz",
     pg_cursors},
    {12073, "pg_locks", 12075, 12074,
     "locktype text, database oid, relation oid, page int4, tuple int2, virtualxid text, transactionid xid, "
     "classid oid, objid oid, objsubid int2, virtualtransaction text, pid int4, mode text, granted bool, "
     "fastpath bool, waitstart timestamptz",
     pg_locks, 20},
    {12126, "pg_timezone_names", 12128, 12127, "name text, abbrev text, utc_offset interval, is_dst bool",
     pg_timezone_names, 600},
    {12122, "pg_timezone_abbrevs", 12124, 12123, "abbrev text, utc_offset interval, is_dst bool", pg_timezone_abbrevs,
     200},
    {12249, "pg_stat_ssl", 12251, 12250,
     "pid int4, ssl bool, version text, cipher text, bits int4, client_dn text, client_serial numeric, "
     "issuer_dn text",
     pg_stat_ssl, 10},
    {12253, "pg_stat_gssapi", 12255, 12254,
     "pid int4, gss_authenticated bool, principal text, encrypted bool, credentials_delegated bool since 16",
     pg_stat_gssapi, 10},
};

}  // namespace

constinit const Group activity_views = activity_view_list;

}  // namespace pgwisp::system_tables
