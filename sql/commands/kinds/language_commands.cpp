#include "sql/commands/kinds/usual.h"

namespace pgwisp::ddl {

constinit const KindCommands commands_for_language{
    .describe = usual::describe,
    .words = {ast::ObjectType::language},
    .find = usual::find,
    .comment = usual::comment,
    .change_owner = usual::change_owner,
};

}  // namespace pgwisp::ddl
