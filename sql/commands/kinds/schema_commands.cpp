#include "sql/commands/definitions/schemas.h"
#include "sql/commands/kinds/usual.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/ownership.h"

namespace pgwisp::ddl {
namespace {

void rename_schema(Command& command, const Target& target, const ast::Rename& statement) {
  const Object& schema = *target.object;
  if (schema.oid != catalog::public_schema && (schema.is_system() || is_temporary_schema(command, schema.oid)))
    throw not_supported("renaming a system schema");
  require_right_to_name_schema(command, statement.new_name);
  usual::rename(command, target, statement);
}

void change_schema_owner(Command& command, const Object& schema, Oid owner) {
  if (schema.owner == owner) return;
  usual::require_right_to_give_away(command, schema, owner);
  catalog::require_privilege(command.catalog, command.catalog.role(), command.catalog.database(),
                             catalog::privilege::create);
  transfer(command, schema.oid, owner);
}

/// It knows `pg_temp`.
Target find_schema_target(const Lookup& lookup) {
  return lookup.or_missing(lookup.command.catalog.find_schema(lookup.name.name), ObjectKind::schema);
}

}  // namespace

constinit const KindCommands commands_for_schema{
    .describe = usual::describe,
    .words = {ast::ObjectType::schema},
    .find = find_schema_target,
    .comment = usual::comment,
    .rename = rename_schema,
    .change_owner = change_schema_owner,
};

}  // namespace pgwisp::ddl
