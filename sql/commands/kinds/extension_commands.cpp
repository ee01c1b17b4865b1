#include "sql/commands/kinds/usual.h"

namespace pgwisp::ddl {
namespace {

void move_extension(Command& command, const Object& object, const ast::SetSchema& statement) {
  const auto& extension = *object.as<catalog::Extension>();
  const Oid schema = usual::destination(command, extension.member_schema, statement);
  if (!extension.relocatable)
    throw SqlError(SqlState::feature_not_supported, "extension \"{}\" does not support SET SCHEMA", object.name);
  command.change<catalog::Extension>(object.oid, [&](catalog::Extension& changed) { changed.member_schema = schema; });
}

}  // namespace

constinit const KindCommands commands_for_extension{
    .describe = usual::describe,
    .words = {ast::ObjectType::extension},
    .find = usual::find,
    .comment = usual::comment,
    .move = move_extension,
};

}  // namespace pgwisp::ddl
