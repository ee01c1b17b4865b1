#include "sql/commands/kinds/kind_commands.h"
#include "sql/commands/large_objects/definitions.h"
#include "sql/commands/statements.h"

/// COMMENT, RENAME, SET SCHEMA and OWNER TO, for objects of every kind.
namespace pgwisp::ddl {
namespace {

/// The kind's function for a statement; raises 0A000 if it has none.
template <class Function>
Function command_for(const ast::ObjectName& name, Function KindCommands::* member, std::string_view action) {
  const Function function = commands_of(kind_named(name.type)).*member;
  if (function == nullptr) throw not_supported(fmt::format("{} for {}", action, keyword_of(name.type)));
  return function;
}

}  // namespace

void run(const ast::Comment& statement, Command& command) {
  if (statement.target.type == ast::ObjectType::large_object) return large_objects::comment(command, statement);
  const auto comment = command_for(statement.target, &KindCommands::comment, "COMMENT");
  const Target target =
      find_target(command, statement.target, LockMode::share_update_exclusive, false, Purpose::comment);
  if (target.object == nullptr) return;
  require_control(command, *target.object);
  comment(command, target, statement);
}

void run(const ast::Rename& statement, Command& command) {
  const auto rename = command_for(statement.target, &KindCommands::rename, "RENAME");
  const Target target = find_owned_target(command, statement.target, LockMode::access_exclusive, statement.if_exists);
  if (target.object != nullptr) rename(command, target, statement);
}

void run(const ast::SetSchema& statement, Command& command) {
  const auto move = command_for(statement.target, &KindCommands::move, "SET SCHEMA");
  const Target target = find_owned_target(command, statement.target, LockMode::access_exclusive, statement.if_exists);
  if (target.object != nullptr) move(command, *target.object, statement);
}

void run(const ast::SetOwner& statement, Command& command) {
  if (statement.target.type == ast::ObjectType::large_object) return large_objects::change_owner(command, statement);
  const auto change_owner = command_for(statement.target, &KindCommands::change_owner, "OWNER TO");
  const Oid owner = command.role(statement.owner).oid;
  change_owner(command, *find_owned_target(command, statement.target, LockMode::access_exclusive).object, owner);
}

}  // namespace pgwisp::ddl
