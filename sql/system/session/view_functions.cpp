#include <algorithm>

#include "catalog/built_in/virtual_table.h"
#include "catalog/transaction.h"
#include "sql/context/session_access.h"
#include "sql/context/statement_context.h"
#include "types/containers/define_records.h"
#include "types/define_comparisons.h"

// The functions on which PostgreSQL builds its views of sessions and settings. Here they read those views.
namespace pgwisp {
namespace {

const catalog::Relation& system_view(CallFrame& frame, std::string_view name) {
  return *statement_context(frame).catalog().find_relation({.schema = "pg_catalog", .name = name});
}

std::vector<const Datum*> rows_of_view(CallFrame& frame, const catalog::Relation& view) {
  std::vector<const Datum*> rows;
  view.virtual_table->scan(statement_context(frame), frame.arena(), rows, {});
  return rows;
}

struct ViewRows {
  static bool next(void* state, Arena&, Datum* columns) {
    auto& reader = *static_cast<ViewRows*>(state);
    if (reader.place == reader.rows.size()) return false;
    std::copy_n(reader.rows[reader.place++], reader.width, columns);
    return true;
  }

  std::vector<const Datum*> rows;
  int width = 0;
  std::size_t place = 0;
};

template <FixedName View>
constexpr SetOps view_rows{define_detail::state_ops<ViewRows>,
                           [](void* state, CallFrame& frame) {
                             const catalog::Relation& view = system_view(frame, View.view());
                             new (state) ViewRows{rows_of_view(frame, view), view.column_count()};
                             return true;
                           },
                           ViewRows::next};

/// The names and types are those of the view's columns.
template <FixedName View, Oid... Types>
constexpr Builtin view_function(std::string_view name, std::string_view columns) {
  return Builtin{.name = name, .result = oid::record, .set = &view_rows<View>, .output_types = oid_list<Types...>}
      .stable()
      .outputs(columns);
}

/// A session's number is its process ID.
struct SessionNumbers {
  std::optional<std::int32_t> next(Arena&) {
    return place < sessions.size() ? std::optional(sessions[place++].process_id) : std::nullopt;
  }

  std::vector<ActivityRow> sessions;
  std::size_t place = 0;
};

SessionNumbers session_numbers(CallFrame& frame) { return {statement_context(frame).own_session().activity_rows()}; }

Datum activity_of(CallFrame& frame, std::int32_t session, std::string_view column) {
  const catalog::Relation& view = system_view(frame, "pg_stat_activity");
  for (const Datum* row : rows_of_view(frame, view)) {
    if (row[view.find_column("pid") - 1].integer() == session) return row[view.find_column(column) - 1];
  }
  return Datum::null();
}

template <FixedName Column, Oid Type>
DatumOf<Type> activity_part(CallFrame& frame, std::int32_t session) {
  return {activity_of(frame, session, Column.view())};
}

std::int32_t session_count(CallFrame& frame, Oid database) {
  return static_cast<std::int32_t>(
      std::ranges::count(statement_context(frame).own_session().activity_rows(), database, &ActivityRow::database));
}

constexpr auto view_functions = [] {
  using oid::boolean, oid::int2, oid::int4, oid::int8, oid::text, oid::timestamptz;
  return builtins(
      view_function<"pg_settings", text, text, text, text, text, text, text, text, text, text, text, oid::text_array,
                    text, text, text, int4, boolean>(
          "pg_show_all_settings",
          "name,setting,unit,category,short_desc,extra_desc,context,vartype,source,min_val,max_val,enumvals,boot_val,"
          "reset_val,sourcefile,sourceline,pending_restart"),
      view_function<"pg_locks", text, oid::oid, oid::oid, int4, int2, text, oid::xid, oid::oid, oid::oid, int2, text,
                    int4, text, boolean, boolean, timestamptz>(
          "pg_lock_status",
          "locktype,database,relation,page,tuple,virtualxid,transactionid,classid,objid,objsubid,virtualtransaction,"
          "pid,mode,granted,fastpath,waitstart")
          .volatile_(),
      view_function<"pg_prepared_statements", text, text, timestamptz, oid::regtype_array, boolean, int8, int8>(
          "pg_prepared_statement", "name,statement,prepare_time,parameter_types,from_sql,generic_plans,custom_plans")
          .in(until(15)),
      view_function<"pg_prepared_statements", text, text, timestamptz, oid::regtype_array, oid::regtype_array, boolean,
                    int8, int8>(
          "pg_prepared_statement",
          "name,statement,prepare_time,parameter_types,result_types,from_sql,generic_plans,custom_plans")
          .in(since(16)),
      view_function<"pg_cursors", text, text, boolean, boolean, boolean, timestamptz>(
          "pg_cursor", "name,statement,is_holdable,is_binary,is_scrollable,creation_time"),
      view_function<"pg_timezone_names", text, text, oid::interval, boolean>("pg_timezone_names",
                                                                             "name,abbrev,utc_offset,is_dst"),
      view_function<"pg_timezone_abbrevs", text, oid::interval, boolean>("pg_timezone_abbrevs",
                                                                         "abbrev,utc_offset,is_dst"),
      view_function<"pg_timezone_abbrevs", text, oid::interval, boolean>("pg_timezone_abbrevs_abbrevs",
                                                                         "abbrev,utc_offset,is_dst"),
      view_function<"pg_wait_events", text, text, text>("pg_get_wait_events", "type,name,description").volatile_(),
      set_function<session_numbers>("pg_stat_get_backend_idset").stable(),
      function<activity_part<"pid", int4>>("pg_stat_get_backend_pid").stable(),
      function<activity_part<"datid", oid::oid>>("pg_stat_get_backend_dbid").stable(),
      function<activity_part<"usesysid", oid::oid>>("pg_stat_get_backend_userid").stable(),
      function<activity_part<"query", text>>("pg_stat_get_backend_activity").stable(),
      function<activity_part<"wait_event_type", text>>("pg_stat_get_backend_wait_event_type").stable(),
      function<activity_part<"wait_event", text>>("pg_stat_get_backend_wait_event").stable(),
      function<activity_part<"query_start", timestamptz>>("pg_stat_get_backend_activity_start").stable(),
      function<activity_part<"xact_start", timestamptz>>("pg_stat_get_backend_xact_start").stable(),
      function<activity_part<"backend_start", timestamptz>>("pg_stat_get_backend_start").stable(),
      function<activity_part<"client_addr", oid::inet>>("pg_stat_get_backend_client_addr").stable(),
      function<activity_part<"client_port", int4>>("pg_stat_get_backend_client_port").stable(),
      function<session_count>("pg_stat_get_db_numbackends").stable());
}();

}  // namespace

extern constinit const Module view_function_module{.functions = view_functions};

}  // namespace pgwisp
