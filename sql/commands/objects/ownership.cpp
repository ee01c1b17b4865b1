#include "sql/commands/objects/ownership.h"

#include "sql/commands/access/acl.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statements.h"
#include "sql/commands/tables/sequences.h"

namespace pgwisp::ddl {
namespace {

void require_right_to_give_away(const Command& command, const Object& object, Oid owner) {
  if (command.is_superuser()) return;
  const catalog::Transaction& catalog = command.catalog;
  require_member_of(command, owner);
  if (object.schema != oid::none)
    catalog::require_privilege(catalog, owner, catalog.get<catalog::Schema>(object.schema), catalog::privilege::create);
  if (object.object_kind == ObjectKind::schema)
    catalog::require_privilege(catalog, catalog.role(), catalog.database(), catalog::privilege::create);
  if (object.object_kind == ObjectKind::database && !catalog.get<catalog::Role>(catalog.role()).create_database)
    throw SqlError(SqlState::insufficient_privilege, "permission denied to change owner of database");
}

}  // namespace

std::vector<Oid> with_attachments(const Command& command, const Relation& relation) {
  std::vector<Oid> all = owned_sequences(command, relation.oid);
  all.insert(all.end(), relation.indexes.begin(), relation.indexes.end());
  all.push_back(relation.oid);
  return all;
}

void require_member_of(const Command& command, Oid role) {
  if (!catalog::is_member_of(command.catalog, command.catalog.role(), role))
    throw SqlError(SqlState::insufficient_privilege, "must be member of role \"{}\"",
                   command.catalog.get<catalog::Role>(role).name);
}

// NOLINTBEGIN(bugprone-return-const-ref-from-parameter): objects belong to the catalog
const Object& independent_object(const Command& command, const Object& object) {
  const auto* type = object.as<UserType>();
  if (type == nullptr) return object;
  if (type->type.is_array())
    throw SqlError(SqlState::wrong_object_type, "cannot alter array type {}[]",
                   command.catalog.type(type->type.element).name);
  if (!type->relation) return object;
  if (type->relation->kind != RelationKind::composite_type)
    throw SqlError(SqlState::wrong_object_type, "{} is a table's row type", object.name)
        .hint("Use ALTER TABLE instead.");
  return command.catalog.open_relation(type->relation->oid, LockMode::access_exclusive);
}
// NOLINTEND(bugprone-return-const-ref-from-parameter)

void transfer(Command& command, Oid oid, Oid owner) {
  command.change_object(oid, [&](Object& object) {
    replace_role(object.acl, object.owner, owner);
    if (object.object_kind == ObjectKind::relation) {
      for (Column& column : static_cast<Relation&>(object).columns) replace_role(column.acl, object.owner, owner);
    }
    object.owner = owner;
  });
}

void change_owner(Command& command, const Object& object, Oid owner) {
  if (object.owner == owner) return;
  const auto* relation = object.as<Relation>();
  if (relation != nullptr && relation->kind == RelationKind::index)
    return command.notify({SqlState::wrong_object_type, "cannot change owner of index \"{}\"", object.name},
                          Severity::warning);
  if (relation != nullptr && relation->sequence.owner_table != oid::none)
    throw SqlError(SqlState::feature_not_supported, "cannot change owner of sequence \"{}\"", object.name)
        .detail("It belongs to a table.");
  require_right_to_give_away(command, object, owner);
  for (const Oid part : relation != nullptr ? with_attachments(command, *relation) : std::vector{object.oid})
    transfer(command, part, owner);
}

void run(const ast::SetOwner& statement, Command& command) {
  const Oid owner = command.role(statement.owner).oid;
  change_owner(
      command,
      independent_object(command, *find_owned_target(command, statement.target, LockMode::access_exclusive).object),
      owner);
}

}  // namespace pgwisp::ddl
