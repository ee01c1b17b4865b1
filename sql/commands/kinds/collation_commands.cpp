#include "sql/commands/kinds/usual.h"

namespace pgwisp::ddl {

constinit const KindCommands commands_for_collation{
    .describe = usual::describe,
    .words = {ast::ObjectType::collation},
    .find = usual::find,
    .comment = usual::comment,
    .rename = usual::rename,
    .move = usual::move,
    .change_owner = usual::change_owner,
};

}  // namespace pgwisp::ddl
