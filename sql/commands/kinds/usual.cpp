#include "sql/commands/kinds/usual.h"

#include "sql/commands/naming.h"
#include "sql/commands/objects/built_ins.h"
#include "sql/commands/objects/ownership.h"
#include "sql/deparse/names.h"

namespace pgwisp::ddl::usual {

std::string describe(const Command& command, const catalog::Address& address) {
  const Object& object = *command.catalog.find(address.oid);
  return fmt::format("{} {}", catalog::kind_name(object),
                     object.schema != oid::none ? deparse::object_name(command.catalog, object) : object.name);
}

std::string_view part_name(const Object& holder, const catalog::Address& address) {
  const std::vector<catalog::Part> parts = catalog::parts_of(holder);
  return std::ranges::find(parts, address, &catalog::Part::address)->name;
}

std::string describe_part(const Command& command, const catalog::Address& address) {
  const Object& holder = *command.catalog.objects().find_holder(address.oid);
  return fmt::format("{} {} on {}", catalog::kind_of(catalog::kind_of_class(address.object_class).value()).noun,
                     part_name(holder, address), ddl::describe(command, address_of(holder)));
}

Target find(const Lookup& lookup) {
  return lookup.or_missing(lookup.command.catalog.find(lookup.kind, lookup.name), lookup.kind);
}

void comment(Command& command, const Target& target, const ast::Comment& statement) {
  amend(command, *target.object, [&](Object& changed) { changed.comment = statement.text; });
}

void comment_unless_built_in(Command& command, const Target& target, const ast::Comment& statement) {
  command.refuse_if_built_in(*target.object);
  comment(command, target, statement);
}

void require_right_to_rename(const Command& command, const Object& object) {
  const catalog::Transaction& catalog = command.catalog;
  if (object.schema != oid::none)
    catalog::require_privilege(catalog, catalog.role(), catalog.get<catalog::Schema>(object.schema),
                               catalog::privilege::create);
}

void set_name(Command& command, const Object& object, Oid schema, std::string_view name) {
  command.change_object(object.oid, [&](Object& changed) {
    changed.schema = schema;
    changed.name = name;
  });
}

void rename(Command& command, const Target& target, const ast::Rename& statement) {
  const Object& object = *target.object;
  require_right_to_rename(command, object);
  claim_name(command, object.object_kind, object.schema, statement.new_name);
  set_name(command, object, object.schema, statement.new_name);
}

Oid destination(Command& command, Oid from, const ast::SetSchema& statement) {
  const Oid to = creation_schema(command, {.schema = statement.schema});
  if (is_temporary_schema(command, from) || is_temporary_schema(command, to) || to == catalog::toast_schema)
    throw SqlError(SqlState::feature_not_supported, "cannot move objects into or out of temporary schemas");
  return to;
}

void move(Command& command, const Object& object, const ast::SetSchema& statement) {
  const Oid schema = destination(command, object.schema, statement);
  if (schema == object.schema) return;
  claim_name(command, object.object_kind, schema, object.name);
  set_name(command, object, schema, object.name);
}

void require_right_to_give_away(const Command& command, const Object& object, Oid owner) {
  if (command.is_superuser()) return;
  const catalog::Transaction& catalog = command.catalog;
  require_member_of(command, owner);
  if (object.schema != oid::none)
    catalog::require_privilege(catalog, owner, catalog.get<catalog::Schema>(object.schema), catalog::privilege::create);
}

void require_superuser_owner(const Command& command, const Object& object, Oid owner) {
  if (!catalog::is_superuser(command.catalog, owner))
    throw SqlError(SqlState::insufficient_privilege, "permission denied to change owner of {} \"{}\"",
                   catalog::kind_name(object), object.name)
        .hint("Its owner must be a superuser.");
}

void change_owner(Command& command, const Object& object, Oid owner) {
  if (object.owner == owner) return;
  require_right_to_give_away(command, object, owner);
  transfer(command, object.oid, owner);
}

}  // namespace pgwisp::ddl::usual
