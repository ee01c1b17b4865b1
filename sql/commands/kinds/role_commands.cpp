#include "sql/commands/access/roles.h"
#include "sql/commands/kinds/usual.h"

namespace pgwisp::ddl {
namespace {

void comment_on_role(Command& command, const Target& target, const ast::Comment& statement) {
  require_right_to_manage(command, *target.object->as<catalog::Role>());
  usual::comment(command, target, statement);
}

void rename_role_target(Command& command, const Target& target, const ast::Rename& statement) {
  rename_role(command, *target.object->as<catalog::Role>(), statement.new_name);
}

/// A role has no owner. Each command checks the user's right to manage it, after checks of its own.
void leave_control_to_commands(const Command&, const Object&) {}

}  // namespace

constinit const KindCommands commands_for_role{
    .describe = usual::describe,
    .words = {ast::ObjectType::role},
    .find = usual::find,
    .comment = comment_on_role,
    .rename = rename_role_target,
    .require_control = leave_control_to_commands,
};

}  // namespace pgwisp::ddl
