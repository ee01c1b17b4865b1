#include <algorithm>
#include <utility>

#include "base/ascii.h"
#include "conversion/encoding.h"
#include "sql/context/settings/changes.h"
#include "sql/context/settings/value.h"
#include "types/call_context.h"
#include "types/extension.h"
#include "types/registry.h"
#include "types/time/zones/time_zone.h"

namespace pgwisp {
namespace {

using namespace setting_table;
using enum SettingDefinition::Flag;

void check_application_name(const SettingDefinition&, SettingValue& value, const SettingValue&) {
  constexpr std::size_t max_name_size = 63;
  if (value.text.size() > max_name_size) value.text.resize(max_name_size);
  for (const unsigned char byte : std::exchange(value.text, {})) {
    if (byte >= ' ' && byte <= '~') {
      value.text += static_cast<char>(byte);
    } else {
      value.text += changes::escaped_application_names.apply() ? fmt::format("\\x{:02x}", byte) : "?";
    }
  }
}

void check_client_encoding(const SettingDefinition& definition, SettingValue& value, const SettingValue&) {
  value.encoding = Encoding::find(value.text);
  if (value.encoding == nullptr) throw invalid_setting(definition, value.text);
  value.encoding->require_supported();
  // Old JDBC drivers insist on hearing this spelling back.
  if (value.text != "UNICODE") value.text = value.encoding->name();
}

void check_self_grant(const SettingDefinition& definition, SettingValue& value, const SettingValue&) {
  const auto words = split_identifiers(ascii::to_lower(value.text));
  const auto is_option = [](const std::string& word) { return word == "set" || word == "inherit"; };
  if (!words || !std::ranges::all_of(*words, is_option))
    throw invalid_setting(definition, value.text).detail("It takes a list of SET and INHERIT.");
}

void check_time_zone(const SettingDefinition& definition, SettingValue& value, const SettingValue&) {
  value.time_zone = value.text == "UTC" ? &TimeZone::utc() : TimeZone::for_setting(value.text);
  if (value.time_zone == nullptr) throw invalid_setting(definition, value.text);
  value.text = value.time_zone->name();
}

constexpr std::string_view style_names[] = {"ISO", "Postgres", "SQL", "German"};
constexpr std::string_view order_names[] = {"MDY", "DMY", "YMD"};

std::optional<DateStyle> date_style_named(std::string_view word) {
  if (word == "iso") return DateStyle::iso;
  if (word == "sql") return DateStyle::sql;
  if (word == "german") return DateStyle::german;
  if (word.starts_with("postgres")) return DateStyle::postgres;
  return std::nullopt;
}

std::optional<DateOrder> date_order_named(std::string_view word) {
  if (word == "ymd") return DateOrder::ymd;
  if (word == "dmy" || word.starts_with("euro")) return DateOrder::dmy;
  if (word == "mdy" || word == "us" || word.starts_with("noneuro")) return DateOrder::mdy;
  return std::nullopt;
}

void check_date_style(const SettingDefinition& definition, SettingValue& value, const SettingValue& current) {
  const auto words = split_identifiers(value.text);
  if (!words) throw invalid_setting(definition, value.text).detail("List syntax is invalid.");
  std::optional<DateStyle> style;
  std::optional<DateOrder> order;
  DateParts parts = DateParts::of(current);
  const auto choose = [&](auto& chosen, auto named) {
    if (chosen && chosen != named) {
      throw invalid_setting(definition, value.text).detail("Conflicting \"datestyle\" specifications.");
    }
    chosen = named;
  };
  for (const std::string& written : *words) {
    const std::string word = ascii::to_lower(written);
    if (const auto named_style = date_style_named(word)) {
      choose(style, named_style);
    } else if (const auto named_order = date_order_named(word)) {
      choose(order, named_order);
    } else if (word == "default") {
      parts = {};
    } else {
      throw invalid_setting(definition, value.text).detail("Unrecognized key word: \"{}\".", written);
    }
  }
  parts = {style.value_or(parts.style), order.value_or(style == DateStyle::german ? DateOrder::dmy : parts.order)};
  value.number = parts.number();
  value.text =
      fmt::format("{}, {}", style_names[static_cast<int>(parts.style)], order_names[static_cast<int>(parts.order)]);
}

void check_name_list(const SettingDefinition& definition, SettingValue& value, const SettingValue&) {
  if (!split_identifiers(value.text)) throw invalid_setting(definition, value.text).detail("List syntax is invalid.");
}

/// For a setting whose other values would change answers in a way that pgwisp does not implement.
void require_default(const SettingDefinition& definition, SettingValue& value, const SettingValue&) {
  if (value.text != definition.default_text) throw not_supported(fmt::format("{} = {}", definition.name, value.text));
}

void check_access_method(const SettingDefinition& definition, SettingValue& value, const SettingValue&) {
  if (value.text == "heap") return;
  if (value.text.empty()) throw invalid_setting(definition, "").detail("{} cannot be empty.", definition.name);
  throw invalid_setting(definition, value.text).detail("Table access method \"{}\" does not exist.", value.text);
}

void check_tablespace(const SettingDefinition& definition, SettingValue& value, const SettingValue&) {
  if (value.text.empty() || value.text == "pg_default") return;
  throw invalid_setting(definition, value.text).detail("Tablespace \"{}\" does not exist.", value.text);
}

void check_tablespaces(const SettingDefinition& definition, SettingValue& value, const SettingValue& current) {
  check_name_list(definition, value, current);
  for (const std::string& name : split_identifiers(value.text).value_or(std::vector<std::string>())) {
    if (!name.empty() && name != "pg_default" && name != "pg_global")
      throw SqlError(SqlState::undefined_object, "tablespace \"{}\" does not exist", name);
  }
}

/// The number says whether views are restricted.
void check_restricted_kinds(const SettingDefinition& definition, SettingValue& value, const SettingValue& current) {
  check_name_list(definition, value, current);
  for (const std::string& kind : split_identifiers(value.text).value_or(std::vector<std::string>())) {
    if (ascii::equal_ignoring_case(kind, "view")) {
      value.number = 1;
    } else if (!ascii::equal_ignoring_case(kind, "foreign-table")) {
      throw invalid_setting(definition, value.text).detail("Unrecognized key word: \"{}\".", kind);
    }
  }
}

/// "C", or a language and a territory. The three checks that follow give the fields of `FormatSettings` as numbers.
std::string_view locale_place(std::string_view locale) {
  const std::string_view place = locale.substr(0, locale.find('.'));
  return place.empty() || place == "POSIX" ? "C" : place;
}

void check_monetary_locale(const SettingDefinition&, SettingValue& value, const SettingValue&) {
  const std::string_view place = locale_place(value.text);
  value.number = place == "C" ? ' ' : place == "en_US" ? '$' : '\0';
}

void check_numeric_locale(const SettingDefinition&, SettingValue& value, const SettingValue&) {
  const std::string_view place = locale_place(value.text);
  value.number = place == "C" || place == "en_US" || place == "en_GB" ? 1 : 0;
}

void check_time_locale(const SettingDefinition&, SettingValue& value, const SettingValue&) {
  const std::string_view place = locale_place(value.text);
  value.number = place == "C" || place.starts_with("en_") ? 1 : 0;
}

void spell_in_octal(const SettingDefinition&, SettingValue& value, const SettingValue&) {
  value.text = fmt::format("{:04o}", static_cast<int>(value.number));
}

constexpr std::string_view isolation_levels = "serializable,repeatable read,read committed,read uncommitted";
constexpr int not_listed = hidden | kept_by_reset_all;

constexpr SettingDefinition active_definitions[] = {
    string("application_name", user).with(reported).checked_by(check_application_name),
    boolean("array_nulls", user, "on"),
    choice("backslash_quote", user, "safe_encoding", "safe_encoding,on,off"),
    choice("bytea_output", user, "hex", "escape,hex"),
    string("client_encoding", user, "UTF8").with(reported).checked_by(check_client_encoding),
    choice("client_min_messages", user, "notice", "debug5,debug4,debug3,debug2,debug1,log,notice,warning,error;info"),
    string("DateStyle", user, "ISO, MDY").with(reported | list).checked_by(check_date_style),
    integer("deadlock_timeout", superuser, "1000", 1, int_max, "ms"),
    boolean("default_transaction_deferrable", user, "off"),
    choice("default_transaction_isolation", user, "read committed", isolation_levels),
    boolean("default_transaction_read_only", user, "off").with(reported),
    boolean("enable_bitmapscan", user, "on"),
    boolean("enable_hashjoin", user, "on"),
    boolean("enable_indexscan", user, "on"),
    boolean("enable_mergejoin", user, "on"),
    boolean("enable_nestloop", user, "on"),
    boolean("enable_seqscan", user, "on"),
    boolean("enable_sort", user, "on"),
    boolean("exit_on_error", user, "off"),
    integer("extra_float_digits", user, "1", -15, 3),
    integer("idle_in_transaction_session_timeout", user, "0", 0, int_max, "ms"),
    integer("idle_session_timeout", user, "0", 0, int_max, "ms"),
    choice("IntervalStyle", user, "postgres", "postgres,postgres_verbose,sql_standard,iso_8601").with(reported),
    boolean("is_superuser", internal, "off").with(reported | not_listed),
    string("lc_collate", internal, "C").in(until(15)),
    string("lc_ctype", internal, "C").in(until(15)),
    string("lc_monetary", user, "C").checked_by(check_monetary_locale),
    string("lc_numeric", user, "C").checked_by(check_numeric_locale),
    string("lc_time", user, "C").checked_by(check_time_locale),
    integer("lock_timeout", user, "0", 0, int_max, "ms"),
    string("log_line_prefix", sighup, "%m [%p] "),
    integer("log_min_duration_statement", superuser, "-1", -1, int_max, "ms"),
    choice("log_statement", superuser, "none", "none,ddl,mod,all"),
    integer("max_connections", postmaster, "1000", 1, 262143),
    string("restrict_nonsystem_relation_kind", user).with(SettingDefinition::list).checked_by(check_restricted_kinds),
    string("role", user, "none").with(not_listed),
    choice("pgwisp.row_order", user, "natural", "natural,reverse,shuffle").with(hidden),
    boolean("row_security", user, "on"),
    string("search_path", user, "\"$user\", public")
        .with(list | quoted)
        .with(reported, since(18))
        .checked_by(check_name_list),
    real("seed", user, "0", -1, 1).with(not_listed).with(never_reset, since(16)),
    string("session_authorization", user).with(reported | not_listed),
    choice("session_replication_role", superuser, "origin", "origin,replica,local"),
    boolean("standard_conforming_strings", user, "on").with(reported),
    integer("statement_timeout", user, "0", 0, int_max, "ms"),
    string("TimeZone", user, "UTC").with(reported).checked_by(check_time_zone),
    boolean("track_activities", superuser, "on"),
    integer("track_activity_query_size", postmaster, "1024", 100, 1048576, "B"),
    boolean("pgwisp.track_statements", user, "off").with(hidden),
    boolean("transaction_deferrable", user, "off").with(kept_by_reset_all).with(never_reset, since(16)),
    choice("transaction_isolation", user, "read committed", isolation_levels)
        .with(kept_by_reset_all)
        .with(never_reset, since(16)),
    boolean("transaction_read_only", user, "off").with(kept_by_reset_all).with(never_reset, since(16)),
    choice("xmlbinary", user, "base64", "base64,hex"),
    choice("xmloption", user, "content", "content,document"),

    boolean("allow_alter_system", sighup, "on").in(since(17)),
    boolean("bonjour", postmaster, "off").checked_by(require_default),
    boolean("check_function_bodies", user, "on"),
    string("config_file", postmaster),
    string("createrole_self_grant", user).with(list).checked_by(check_self_grant).in(since(16)),
    boolean("db_user_namespace", sighup, "off").checked_by(require_default).in(until(16)),
    string("default_table_access_method", user, "heap").checked_by(check_access_method),
    string("default_tablespace", user).checked_by(check_tablespace),
    string("default_text_search_config", user, "pg_catalog.english"),
    boolean("default_with_oids", user, "off").with(hidden).checked_by(require_default),
    boolean("escape_string_warning", user, "on"),
    boolean("event_triggers", superuser, "on").in(since(17)),
    boolean("in_hot_standby", internal, "off").with(reported),
    boolean("integer_datetimes", internal, "on").with(reported),
    string("listen_addresses", postmaster, "localhost"),
    boolean("lo_compat_privileges", superuser, "off"),
    integer("max_function_args", internal, "100", 100, 100),
    integer("max_identifier_length", internal, "63", 63, 63),
    integer("max_index_keys", internal, "32", 32, 32),
    integer("max_prepared_transactions", postmaster, "0", 0, 262143),
    boolean("md5_password_warnings", user, "on").in(since(18)),
    choice("password_encryption", user, "scram-sha-256", "md5,scram-sha-256"),
    integer("port", postmaster, "5432", 0, 65535),
    boolean("quote_all_identifiers", user, "off").checked_by(require_default),
    integer("scram_iterations", user, "4096", 1, int_max).with(reported).in(since(16)),
    string("server_encoding", internal, "UTF8").with(reported),
    string("server_version", internal, "15.14").with(reported).in(until(15)),
    string("server_version", internal, "16.14").with(reported).in({16, 16}),
    string("server_version", internal, "17.10").with(reported).in({17, 17}),
    string("server_version", internal, "18.6").with(reported).in(since(18)),
    integer("server_version_num", internal, "150014", 150014, 150014).in(until(15)),
    integer("server_version_num", internal, "160014", 160014, 160014).in({16, 16}),
    integer("server_version_num", internal, "170010", 170010, 170010).in({17, 17}),
    integer("server_version_num", internal, "180006", 180006, 180006).in(since(18)),
    boolean("ssl", sighup, "off"),
    string("ssl_ca_file", sighup),
    string("ssl_cert_file", sighup, "server.crt"),
    string("ssl_ciphers", sighup, "HIGH:MEDIUM:+3DES:!aNULL"),
    string("ssl_crl_dir", sighup),
    string("ssl_crl_file", sighup),
    string("ssl_dh_params_file", sighup),
    string("ssl_ecdh_curve", sighup, "prime256v1").in(until(17)),
    string("ssl_groups", sighup, "X25519:prime256v1").in(since(18)),
    string("ssl_key_file", sighup, "server.key"),
    string("ssl_library", internal, "OpenSSL"),
    choice("ssl_max_protocol_version", sighup, "", ",TLSv1,TLSv1.1,TLSv1.2,TLSv1.3"),
    choice("ssl_min_protocol_version", sighup, "TLSv1.2", "TLSv1,TLSv1.1,TLSv1.2,TLSv1.3"),
    boolean("ssl_prefer_server_ciphers", sighup, "on"),
    integer("ssl_renegotiation_limit", user, "0", 0, 0).with(hidden),
    string("ssl_tls13_ciphers", sighup).in(since(18)),
    string("temp_tablespaces", user).with(list | quoted).checked_by(check_tablespaces),
    string("timezone_abbreviations", user, "Default").checked_by(require_default),
    integer("transaction_timeout", user, "0", 0, int_max, "ms").in(since(17)),
    boolean("transform_null_equals", user, "off").checked_by(require_default),
    string("unix_socket_directories", postmaster),
    integer("unix_socket_permissions", postmaster, "0777", 0, 0777).checked_by(spell_in_octal),
};

static_assert(active_definitions[static_cast<int>(Setting::count) - 1].name == "xmloption");

}  // namespace

std::span<const SettingDefinition> active_settings() { return active_definitions; }

std::span<const std::span<const SettingDefinition>> setting_tables() {
  static const auto tables = [] {
    std::vector all{active_settings()};
    for (const ExtensionDescriptor* extension : registry::extensions()) all.push_back(extension->settings);
    all.push_back(inert_settings());
    return all;
  }();
  return tables;
}

const SettingDefinition* find_setting(std::string_view name) {
  for (const std::span<const SettingDefinition> settings : setting_tables()) {
    for (const SettingDefinition& definition : settings) {
      if (ascii::equal_ignoring_case(definition.name, name) && definition.versions.apply()) return &definition;
    }
  }
  // The one old name that still stands for its successor.
  return ascii::equal_ignoring_case(name, "ssl_ecdh_curve") ? find_setting("ssl_groups") : nullptr;
}

std::optional<Versions> versions_with_setting(std::string_view name) {
  for (const std::span<const SettingDefinition> settings : setting_tables()) {
    for (const SettingDefinition& definition : settings) {
      if (ascii::equal_ignoring_case(definition.name, name)) return definition.versions;
    }
  }
  return std::nullopt;
}

}  // namespace pgwisp
