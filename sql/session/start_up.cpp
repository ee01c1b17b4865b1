#include "sql/session/start_up.h"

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
