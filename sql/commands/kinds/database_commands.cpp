#include "catalog/cluster/cluster.h"
#include "sql/commands/access/roles.h"
#include "sql/commands/kinds/usual.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/ownership.h"

namespace pgwisp::ddl {
namespace {

Target find_database_target(const Lookup& lookup) {
  // A dump may be restored into a database of another name.
  if (lookup.purpose != Purpose::comment || lookup.command.catalog.find(lookup.kind, lookup.name) != nullptr)
    return usual::find(lookup);
  lookup.command.notify({SqlState::invalid_catalog_name, "database \"{}\" does not exist", lookup.name.name},
                        Severity::warning);
  return {};
}

void rename_database(Command& command, const Target& target, const ast::Rename& statement) {
  const auto& database = *target.object->as<catalog::DatabaseDefinition>();
  require_right_to_create_databases(command);
  claim_name(command, ObjectKind::database, oid::none, statement.new_name);
  if (database.oid == command.catalog.database().oid)
    throw SqlError(SqlState::feature_not_supported, "current database cannot be renamed");
  command.catalog.cluster().require_unused(database);
  usual::set_name(command, database, oid::none, statement.new_name);
}

void change_database_owner(Command& command, const Object& database, Oid owner) {
  if (database.owner == owner) return;
  usual::require_right_to_give_away(command, database, owner);
  if (!command.is_superuser() && !command.catalog.get<catalog::Role>(command.catalog.role()).create_database)
    throw SqlError(SqlState::insufficient_privilege, "permission denied to change owner of database");
  transfer(command, database.oid, owner);
}

}  // namespace

constinit const KindCommands commands_for_database{
    .describe = usual::describe,
    .words = {ast::ObjectType::database},
    .find = find_database_target,
    .comment = usual::comment,
    .rename = rename_database,
    .change_owner = change_database_owner,
};

}  // namespace pgwisp::ddl
