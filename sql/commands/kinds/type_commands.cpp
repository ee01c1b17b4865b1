#include "sql/commands/kinds/type_commands.h"

#include "sql/commands/definitions/changes.h"
#include "sql/commands/kinds/usual.h"
#include "sql/commands/objects/ownership.h"
#include "sql/commands/objects/removal.h"
#include "sql/deparse/names.h"

namespace pgwisp::ddl {
namespace {

std::string describe_type(const Command& command, const catalog::Address& address) {
  return "type " + deparse::type_name(command.catalog, address.oid);
}

/// The relation that stands for a composite type, which takes the changes; null for other types. Raises 42809 for a
/// table's row type and for an array type, which follow what they belong to.
const Relation* relation_to_alter(const Command& command, const Object& object) {
  const UserType& type = *object.as<UserType>();
  if (type.type.is_array())
    throw SqlError(SqlState::wrong_object_type, "cannot alter array type {}[]",
                   command.catalog.type(type.type.element).name);
  if (!type.relation) return nullptr;
  if (type.relation->kind != RelationKind::composite_type)
    throw SqlError(SqlState::wrong_object_type, "{} is a table's row type", type.name).hint("Use ALTER TABLE instead.");
  return &command.catalog.open_relation(type.relation->oid, LockMode::access_exclusive);
}

void refuse_shell(const Object& type) {
  if (type.as<UserType>()->is_shell)
    throw SqlError(SqlState::undefined_object, "type \"{}\" is only a shell", type.name);
}

void rename_type(Command& command, const Target& target, const ast::Rename& statement) {
  refuse_shell(*target.object);
  if (const Relation* relation = relation_to_alter(command, *target.object))
    return commands_for_relation.rename(command, {relation}, statement);
  usual::rename(command, target, statement);
}

void move_type(Command& command, const Object& type, const ast::SetSchema& statement) {
  refuse_shell(type);
  if (const Relation* relation = relation_to_alter(command, type))
    return commands_for_relation.move(command, *relation, statement);
  usual::move(command, type, statement);
}

void change_type_owner(Command& command, const Object& type, Oid owner) {
  if (const Relation* relation = relation_to_alter(command, type))
    return commands_for_relation.change_owner(command, *relation, owner);
  const Type& described = type.as<UserType>()->type;
  const bool is_paired = changes::multiranges_follow_ranges.apply();
  if (is_paired && described.kind == TypeKind::multirange) {
    throw SqlError(SqlState::wrong_object_type, "cannot alter multirange type {}", type.name)
        .hint("You can alter type {}, which will alter the multirange type as well.",
              command.catalog.type(described.element).name);
  }
  usual::change_owner(command, type, owner);
  if (is_paired && described.kind == TypeKind::range) transfer(command, described.multirange, owner);
}

}  // namespace

Target find_type_target(const Lookup& lookup) {
  const catalog::Transaction& catalog = lookup.command.catalog;
  const Type* found = catalog.find_type(lookup.name);
  if (lookup.written.type_name != nullptr) {
    const auto written = find_type(*lookup.written.type_name, lookup.command.context);
    found = written ? &catalog.type(written->oid) : nullptr;
  }
  if (found == nullptr) return lookup.or_missing(nullptr, ObjectKind::type);
  if (lookup.written.type != ast::ObjectType::type && found->kind != TypeKind::domain)
    throw SqlError(SqlState::wrong_object_type, "\"{}\" is not a domain", lookup.name.text());
  if (const Object* object = catalog.find<UserType>(found->oid)) return {object};
  if (lookup.purpose == Purpose::drop)
    throw required_by_system(lookup.command, {catalog::ObjectClass::type, found->oid});
  throw not_supported("changing a built-in type");
}

constinit const KindCommands commands_for_type{
    .describe = describe_type,
    .words = {ast::ObjectType::type, ast::ObjectType::domain},
    .find = find_type_target,
    .comment = usual::comment,
    .rename = rename_type,
    .move = move_type,
    .change_owner = change_type_owner,
};

}  // namespace pgwisp::ddl
