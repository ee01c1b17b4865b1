#include "sql/commands/external/wrapper_functions.h"
#include "sql/context/session_access.h"
#include "types/containers/define_records.h"
#include "types/extension.h"

// The dblink extension. Whatever needs a connection raises 0A000.
namespace pgwisp {

extern const Module dblink_statement_module;

namespace {

using ddl::OptionsOf;

Datum refuse(CallFrame&) { throw not_supported("connecting to a database with dblink"); }

constexpr SetOps refused_set{{1, nullptr}, [](void*, CallFrame& frame) { return refuse(frame).is_true(); }, nullptr};

/// One whose result is `record` returns a set.
template <Oid... Parameters>
constexpr Builtin remote(std::string_view name, Oid result = oid::text) {
  Builtin builtin{.name = name, .result = result, .parameters = oid_list<Parameters...>};
  return (result == oid::record ? builtin.with(&Builtin::set, &refused_set) : builtin.with(&Builtin::call, &refuse))
      .volatile_();
}

/// With and without a connection's name before the parameters, and `fail_on_error` after them.
template <Oid... Parameters>
constexpr auto remote_variants(std::string_view name, Oid result = oid::text) {
  return builtins(remote<Parameters...>(name, result), remote<Parameters..., oid::boolean>(name, result),
                  remote<oid::text, Parameters...>(name, result),
                  remote<oid::text, Parameters..., oid::boolean>(name, result));
}

template <Oid... Parameters>
constexpr Builtin notifications(std::string_view names) {
  return remote<Parameters...>("dblink_get_notify", oid::record)
      .named(names)
      .outputs("notify_name,be_pid,extra")
      .with(&Builtin::output_types, std::span<const Oid>(oid_list<oid::text, oid::int4, oid::text>));
}

Void validate(TextArray options, Oid system_table) {
  const auto holder = static_cast<OptionsOf>(system_table);
  const std::string known = holder == OptionsOf::server
                                ? fmt::format("{} fallback_application_name", ddl::libpq_server_options())
                            : holder == OptionsOf::user_mapping ? std::string(ddl::libpq_user_options)
                                                                : "";
  ddl::known_options(options, known, static_cast<SqlState>(pack_sql_state("HV00J")));
  return {};
}

/// No connection is ever open.
std::optional<TextArray> open_connections() { return std::nullopt; }

Text current_query(CallFrame& frame) {
  return frame.arena().copy(statement_context(frame).own_session().statement_text());
}

using oid::text;

constexpr auto functions =
    builtins(remote<text>("dblink_connect"), remote<text, text>("dblink_connect"), remote<text>("dblink_connect_u"),
             remote<text, text>("dblink_connect_u"), remote<>("dblink_disconnect"), remote<text>("dblink_disconnect"),
             remote_variants<text>("dblink", oid::record), remote_variants<text>("dblink_exec"),
             remote_variants<text, text>("dblink_open"), remote_variants<text, oid::int4>("dblink_fetch", oid::record),
             remote_variants<text>("dblink_close"), remote<text, text>("dblink_send_query", oid::int4),
             remote<text>("dblink_is_busy", oid::int4), remote<text>("dblink_get_result", oid::record),
             remote<text, oid::boolean>("dblink_get_result", oid::record), remote<text>("dblink_cancel_query"),
             remote<text>("dblink_error_message"), notifications<>(""), notifications<text>("conname"),
             function<open_connections>("dblink_get_connections").volatile_(),
             function<current_query>("dblink_current_query").volatile_(),
             function<validate>("dblink_fdw_validator").volatile_().named("options,catalog"));

constexpr std::string_view script = R"(
  CREATE FOREIGN DATA WRAPPER dblink_fdw VALIDATOR dblink_fdw_validator;
  CREATE TYPE dblink_pkey_results AS (position integer, colname text);
  CREATE FUNCTION dblink_get_pkey(text) RETURNS SETOF dblink_pkey_results STRICT BEGIN ATOMIC
    SELECT place::integer, attname::text
    FROM pg_constraint, unnest(conkey) WITH ORDINALITY AS part(number, place), pg_attribute
    WHERE conrelid = $1::regclass AND contype = 'p' AND attrelid = conrelid AND attnum = number
    ORDER BY place;
  END;
)";

constexpr Module members{.functions = functions};
constexpr const Module* modules[] = {&members, &dblink_statement_module};
constexpr std::string_view versions[] = {"1.2"};

}  // namespace

extern constinit const ExtensionDescriptor dblink_extension{
    .name = "dblink",
    .comment = "connect to other PostgreSQL databases from within a database",
    .versions = versions,
    .modules = modules,
    .script = script};

}  // namespace pgwisp
