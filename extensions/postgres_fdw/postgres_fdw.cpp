#include "catalog/objects/foreign_data.h"
#include "sql/commands/external/wrapper_functions.h"
#include "sql/context/settings/value.h"
#include "types/extension.h"

// The postgres_fdw extension. Its objects can be defined, but it never connects.
namespace pgwisp {
namespace {

using ddl::is_listed;
using ddl::OptionsOf;

std::string options_of(OptionsOf holder) {
  const std::string shared =
      ddl::option_names({{"use_remote_estimate updatable truncatable fetch_size batch_size async_capable"},
                         {"analyze_sampling", since(16)}});
  switch (holder) {
    case OptionsOf::server:
      return ddl::option_names({{ddl::libpq_server_options()},
                                {shared},
                                {"fdw_startup_cost fdw_tuple_cost extensions parallel_commit keep_connections"},
                                {"parallel_abort", since(16)},
                                {"use_scram_passthrough", since(18)}});
    case OptionsOf::user_mapping:
      return ddl::option_names({{ddl::libpq_user_options},
                                {"password_required sslcert sslkey"},
                                {"gssdelegation", since(16)},
                                {"use_scram_passthrough", since(18)}});
    case OptionsOf::table: return fmt::format("schema_name table_name {}", shared);
    case OptionsOf::column: return "column_name";
    default: return "";
  }
}

void check_extensions(const syntax::Option& option, StatementContext& context) {
  const auto names = split_identifiers(option.text);
  if (!names)
    throw SqlError(SqlState::invalid_parameter_value, "parameter \"extensions\" must be a list of extension names");
  for (const std::string& name : *names) {
    if (context.catalog().objects().find<catalog::Extension>(oid::none, name) == nullptr)
      context.warn(SqlState::undefined_object, fmt::format("extension \"{}\" is not installed", name));
  }
}

void check_value(const syntax::Option& option, OptionsOf holder, StatementContext& context) {
  using namespace setting_table;
  if (is_listed(
          option.name,
          "use_remote_estimate updatable truncatable async_capable parallel_commit parallel_abort keep_connections"))
    option.as_boolean();
  if (option.name == "analyze_sampling" && !is_listed(option.text, "off auto random system bernoulli"))
    throw SqlError(SqlState::invalid_parameter_value, R"(invalid value for string option "analyze_sampling": {})",
                   option.text);
  if (is_listed(option.name, "fetch_size batch_size"))
    parse_setting(integer(option.name, user, {}, 1, int_max), option.text, {});
  if (is_listed(option.name, "fdw_startup_cost fdw_tuple_cost"))
    parse_setting(real(option.name, user, {}, 0, real_max), option.text, {});
  if (option.name == "extensions") check_extensions(option, context);
  const bool needs_no_password = option.name == "password_required" && !option.as_boolean();
  const bool names_file = holder == OptionsOf::user_mapping && is_listed(option.name, "sslcert sslkey");
  if ((needs_no_password || names_file) && !catalog::is_superuser(context.catalog(), context.current_user())) {
    throw SqlError(SqlState::insufficient_privilege, "{} superuser-only",
                   names_file ? "sslcert and sslkey are" : "password_required=false is");
  }
}

Void validate(CallFrame& frame, TextArray options, Oid system_table) {
  const auto holder = static_cast<OptionsOf>(system_table);
  for (const syntax::Option& option : ddl::known_options(options, options_of(holder), ddl::invalid_option_name))
    check_value(option, holder, statement_context(frame));
  return {};
}

// No connection is ever open.

struct OpenConnections {
  static std::optional<std::tuple<Text, bool>> next(Arena&) { return std::nullopt; }
};

struct CheckedConnections {
  static std::optional<std::tuple<Text, Text, bool, bool, bool, std::int32_t>> next(Arena&) { return std::nullopt; }
};

OpenConnections open_connections() { return {}; }
CheckedConnections checked_connections(bool) { return {}; }
bool disconnect_all() { return false; }

bool disconnect(CallFrame& frame, Text server) {
  if (statement_context(frame).catalog().objects().find<catalog::ForeignServer>(oid::none, server) == nullptr)
    throw SqlError(SqlState::undefined_object, "server \"{}\" does not exist", server.view());
  return false;
}

constexpr auto functions = builtins(function<ddl::unused_handler>("postgres_fdw_handler").volatile_(),
                                    function<validate>("postgres_fdw_validator").volatile_(),
                                    set_function<open_connections>("postgres_fdw_get_connections")
                                        .volatile_()
                                        .outputs("server_name,valid")
                                        .in(until(17)),
                                    set_function<checked_connections>("postgres_fdw_get_connections")
                                        .volatile_()
                                        .named("check_conn")
                                        .with_defaults("false;")
                                        .outputs("server_name,user_name,valid,used_in_xact,closed,remote_backend_pid")
                                        .in(since(18)),
                                    function<disconnect>("postgres_fdw_disconnect").volatile_(),
                                    function<disconnect_all>("postgres_fdw_disconnect_all").volatile_());

constexpr SettingDefinition settings[] = {setting_table::string("postgres_fdw.application_name", SettingContext::user)};

constexpr std::string_view script =
    "CREATE FOREIGN DATA WRAPPER postgres_fdw HANDLER postgres_fdw_handler VALIDATOR postgres_fdw_validator";

constexpr Module members{.functions = functions};
constexpr const Module* modules[] = {&members};
constexpr std::string_view versions[] = {"1.0", "1.1"};
constexpr LaterVersion later_versions[] = {{"1.2", since(18)}};

}  // namespace

extern constinit const ExtensionDescriptor postgres_fdw_extension{
    .name = "postgres_fdw",
    .comment = "foreign-data wrapper for remote PostgreSQL servers",
    .versions = versions,
    .modules = modules,
    .settings = settings,
    .script = script,
    .later_versions = later_versions};

}  // namespace pgwisp
