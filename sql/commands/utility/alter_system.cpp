#include <algorithm>
#include "catalog/privileges.h"
#include "sql/commands/utility/utility.h"
#include "sql/context/instance.h"
#include "sql/context/session_access.h"
#include "sql/context/settings/changes.h"
#include "sql/context/settings/server_settings.h"
#include "sql/context/settings/value.h"
#include "sql/routines/routine_context.h"
#include "sql/statements/setting_changes.h"

namespace pgwisp::commands {
namespace {

void require_right_to_alter(const syntax::SetVariable& set, RoutineContext& session) {
  if (catalog::is_superuser(session.catalog(), session.current_user())) return;
  if (set.kind == syntax::SetVariable::reset_all)
    throw SqlError(SqlState::insufficient_privilege, "permission denied to perform ALTER SYSTEM RESET ALL");
  if (catalog::may_change_parameter(session.catalog(), session.current_user(), set.name,
                                    catalog::privilege::alter_system))
    return;
  throw SqlError(SqlState::insufficient_privilege, "permission denied to set parameter \"{}\"", set.name);
}

const SettingDefinition& alterable_setting(std::string_view name, RoutineContext& session) {
  const SettingDefinition* definition =
      changes::wider_alter_system.apply() ? &session.settings().find_or_define(name) : session.settings().find(name);
  if (definition == nullptr) throw unknown_setting(name);
  if (definition->context == SettingContext::internal || definition->has(SettingDefinition::kept_by_reset_all) ||
      definition->name == "config_file" || definition->name == "data_directory")
    throw SqlError(SqlState::cant_change_runtime_param, "parameter \"{}\" cannot be changed", definition->name);
  return *definition;
}

/// The server itself reads those in effect that no session can set, and only as it starts.
bool is_read_only_at_start(const SettingDefinition& definition) {
  return definition.context == SettingContext::sighup &&
         std::ranges::any_of(active_settings(), [&](const SettingDefinition& one) { return &one == &definition; });
}

}  // namespace

Completion run(const syntax::AlterSystem& alter, const UtilityCall& call) {
  RoutineContext& session = call.session;
  session.control().require_no_block("ALTER SYSTEM");
  if (changes::wider_alter_system.apply() && session.setting("allow_alter_system") == "off")
    throw SqlError(SqlState::feature_not_supported, "ALTER SYSTEM is not allowed in this environment");
  require_right_to_alter(alter.set, session);
  ServerSettings& settings = session.own_session().instance().settings();
  if (alter.set.kind == syntax::SetVariable::reset_all) {
    settings.reset_all();
    return {"ALTER SYSTEM"};
  }
  const SettingDefinition& definition = alterable_setting(alter.set.name, session);
  const std::optional<std::string> text = assigned_text(alter.set, definition, session);
  if (text) {
    const SettingValue& first = settings.at_start().of(definition);
    if (parse_setting(definition, *text, first).text != first.text && is_read_only_at_start(definition))
      throw not_supported(fmt::format("changing {} while the server runs", definition.name));
    if (text->find('\n') != std::string::npos)
      throw SqlError(SqlState::invalid_parameter_value, "parameter value for ALTER SYSTEM must not contain a newline");
  }
  settings.alter(definition.name, text);
  return {"ALTER SYSTEM"};
}

}  // namespace pgwisp::commands
