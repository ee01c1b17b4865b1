#include "sql/session/start_up.h"

#include <algorithm>

#include "conversion/utf8.h"
#include "sql/context/settings/switches.h"
#include "sql/context/settings/value.h"
#include "sql/session/session_state.h"
#include "sql/statements/setting_changes.h"

namespace pgwisp {
namespace {

void set_from_client(std::string_view name, std::string_view value, SessionState& session) {
  utf8::validate(name);
  if (name != "application_name") utf8::validate(value);
  change_setting(session.settings().find_or_define(name), value, SettingScope::start_up, SettingSource::client,
                 session);
}

void refuse_replication(std::string_view value) {
  const std::optional<bool> is_wanted = value == "database" ? true : parse_boolean_word(value);
  if (!is_wanted) {
    utf8::validate(value);
    throw SqlError(SqlState::invalid_parameter_value, R"(invalid value for parameter "replication": "{}")", value);
  }
  if (*is_wanted) throw not_supported("replication connections");
}

/// A stored value that is no longer valid must not keep anyone out.
void apply_stored_settings(SessionState& session) {
  for (const catalog::Option& option : session.connection().default_settings()) {
    try {
      change_setting(session.settings().find_or_define(option.name), option.value, SettingScope::start_up,
                     SettingSource::database, session);
    } catch (const SqlError& error) {
      session.warn(error.state(), error.what());
    }
  }
}

void warn_client_and_log(std::string message, std::string hint, SessionState& session) {
  session.log(Severity::warning, message);
  session.notice({.severity = Severity::warning,
                  .state = SqlState::warning,
                  .message = std::move(message),
                  .hint = std::move(hint)});
}

void warn_of_remade_forks(SessionState& session) {
  const std::chrono::duration<double> ttl = session.instance().cluster().fork_ttl();
  for (const std::string& name : session.connection().remade_forks) {
    warn_client_and_log(
        fmt::format("fork \"{}\" had expired, and was made again without the changes that it had", name),
        fmt::format("A fork lasts for {:g} seconds without a connection. Keep one open, or raise --fork-ttl.",
                    ttl.count()),
        session);
  }
}

/// A fork's name that is appended to a URL with a query lands in its last parameter.
void warn_of_stray_fork_name(SessionState& session) {
  const SessionOptions& options = session.options();
  const auto stray = std::ranges::find_if(
      options.parameters, [](const auto& parameter) { return parameter.second.find('~') != std::string::npos; });
  if (stray == options.parameters.end() || session.connection().database().is_fork) return;
  utf8::validate(stray->first);
  warn_client_and_log(fmt::format(R"(start-up option "{}" has a "~" in it, but database "{}" is not a fork)",
                                  stray->first, options.database),
                      R"(To connect to a fork, put "~NAME" right after the database's name, before any "?".)", session);
}

}  // namespace

void apply_start_up_settings(SessionState& session) {
  Settings& settings = session.settings();
  session.control().start_statement();
  const catalog::DatabaseDefinition& database = session.catalog().database();
  settings.assign(definition_of(Setting::lc_collate), {.text = database.collate}, SettingScope::start_up);
  settings.assign(definition_of(Setting::lc_ctype), {.text = database.ctype}, SettingScope::start_up);
  change_setting(definition_of(Setting::session_authorization),
                 session.catalog().get<catalog::Role>(session.connection().user()).name, SettingScope::start_up,
                 SettingSource::built_in, session);
  apply_stored_settings(session);
  warn_of_remade_forks(session);
  warn_of_stray_fork_name(session);

  const auto& parameters = session.options().parameters;
  for (const auto& [name, value] : parameters) {
    if (name != "options") continue;
    utf8::validate(value);
    for (const auto& [setting, text] : settings_of_switches(value)) set_from_client(setting, text, session);
  }
  for (const auto& [name, value] : parameters) {
    if (name == "replication") {
      refuse_replication(value);
    } else if (name != "options") {
      set_from_client(name, value, session);
    }
  }
  session.control().commit_implicit();
}

}  // namespace pgwisp
