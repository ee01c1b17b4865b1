#include "sql/commands/access/roles.h"
#include "sql/commands/objects/built_ins.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statements.h"
#include "sql/commands/tables/constraints.h"
#include "sql/commands/triggers/triggers.h"

namespace pgwisp::ddl {

void run(const ast::Comment& statement, Command& command) {
  // A dump may be restored into a database of another name.
  if (statement.target.type == ast::ObjectType::database &&
      command.catalog.find(ObjectKind::database, oid::none, statement.target.name.name) == nullptr)
    return command.notify(
        {SqlState::invalid_catalog_name, "database \"{}\" does not exist", statement.target.name.name},
        Severity::warning);
  const Target target = find_target(command, statement.target, LockMode::share_update_exclusive);
  const Object& object = *target.object;
  if (object.is_system() && target.column != 0) throw not_supported("a comment on a column of a system catalog");
  if (const auto* role = object.as<catalog::Role>()) {
    require_right_to_manage(command, *role);
  } else {
    catalog::require_ownership(command.catalog, object);
  }
  require_kind(object, statement.target.type);
  const auto write = [&](auto& commented) { commented.comment = statement.text; };
  if (target.column != 0) {
    const RelationKind kind = object.as<Relation>()->kind;
    if (kind == RelationKind::index || kind == RelationKind::sequence)
      throw SqlError(SqlState::wrong_object_type, "cannot set comment on relation \"{}\"", object.name);
    command.change<Relation>(object.oid, [&](Relation& changed) { write(changed.column(target.column)); });
  } else if (target.trigger != nullptr) {
    change_trigger(command, object.oid, target.trigger->oid, write);
  } else if (target.constraint == nullptr) {
    amend(command, object, write);
  } else if (object.object_kind == ObjectKind::type) {
    change_constraint<UserType>(command, object.oid, target.constraint->oid, write);
  } else {
    change_constraint(command, object.oid, target.constraint->oid, write);
  }
}

}  // namespace pgwisp::ddl
