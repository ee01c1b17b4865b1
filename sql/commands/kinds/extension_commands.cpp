#include "sql/commands/extensions/members.h"
#include "sql/commands/kinds/usual.h"

namespace pgwisp::ddl {

constinit const KindCommands commands_for_extension{
    .describe = usual::describe,
    .words = {ast::ObjectType::extension},
    .find = usual::find,
    .comment = usual::comment,
    .move = move_extension,
};

}  // namespace pgwisp::ddl
