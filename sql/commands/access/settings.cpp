#include "sql/commands/access/settings.h"

#include "base/ascii.h"
#include "sql/commands/access/roles.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statements.h"
#include "sql/statements/setting_changes.h"

namespace pgwisp::ddl {

void apply_setting(Command& command, std::vector<catalog::Option>& settings, const syntax::SetVariable& clause) {
  StoredSetting stored = stored_setting(clause, command.context);
  if (stored.name.empty()) return settings.clear();
  auto found = std::ranges::find_if(
      settings, [&](const catalog::Option& one) { return ascii::equal_ignoring_case(one.name, stored.name); });
  if (found != settings.end()) found = settings.erase(found);
  if (stored.value) settings.insert(found, {std::move(stored.name), std::move(*stored.value)});
}

void run(const ast::AlterSettings& statement, Command& command) {
  using catalog::Role;
  const Object* database = statement.database.empty() ? nullptr : find_database(command, statement.database);
  if (statement.role.form == ast::RoleName::absent) {
    if (database == nullptr) throw not_supported("ALTER ROLE ALL for every database");
    command.require_owner(*database);
    command.change<catalog::DatabaseDefinition>(database->oid, [&](catalog::DatabaseDefinition& changed) {
      apply_setting(command, changed.settings, statement.change);
    });
    return;
  }
  const Role& role = command.role(statement.role);
  if (role.oid != command.catalog.role()) require_right_to_manage(command, role);
  const Oid scope = database != nullptr ? database->oid : oid::none;
  command.change<Role>(role.oid, [&](Role& changed) {
    auto found = std::ranges::find(changed.settings, scope, &Role::Settings::database);
    if (found == changed.settings.end()) found = changed.settings.insert(found, {scope});
    apply_setting(command, found->values, statement.change);
    if (found->values.empty()) changed.settings.erase(found);
  });
}

}  // namespace pgwisp::ddl
