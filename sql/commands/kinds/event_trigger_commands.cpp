#include "sql/commands/kinds/usual.h"
#include "sql/commands/objects/ownership.h"

namespace pgwisp::ddl {
namespace {

void change_event_trigger_owner(Command& command, const Object& trigger, Oid owner) {
  if (trigger.owner == owner) return;
  usual::require_superuser_owner(command, trigger, owner);
  transfer(command, trigger.oid, owner);
}

}  // namespace

constinit const KindCommands commands_for_event_trigger{
    .describe = usual::describe,
    .words = {ast::ObjectType::event_trigger},
    .find = usual::find,
    .comment = usual::comment,
    .rename = usual::rename,
    .change_owner = change_event_trigger_owner,
};

}  // namespace pgwisp::ddl
