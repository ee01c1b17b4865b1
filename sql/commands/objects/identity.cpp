#include "sql/commands/objects/identity.h"

#include <fmt/format.h>
#include "catalog/objects/foreign_data.h"
#include "catalog/objects/publication.h"
#include "catalog/operator_classes.h"
#include "sql/commands/external/foreign_data.h"
#include "sql/commands/kinds/usual.h"
#include "sql/deparse/names.h"
#include "types/index_method.h"
#include "types/text/quoting.h"

namespace pgwisp::ddl {
namespace {

class Identifier {
 public:
  Identifier(const Command& command, const catalog::Address& address)
      : command_(command),
        catalog_(command.catalog),
        address_(address),
        kind_(catalog::kind_of_class(address.object_class).value()),
        noun_(catalog::kind_of(kind_).noun) {}

  ObjectIdentity identity() const {
    switch (kind_) {
      case ObjectKind::relation: return of_relation();
      case ObjectKind::type: return of_type();
      case ObjectKind::routine: return of_routine();
      case ObjectKind::operator_: return of_operator();
      case ObjectKind::cast: return of_cast();
      case ObjectKind::operator_class: return of_class_or_family<catalog::OperatorClass>();
      case ObjectKind::operator_family: return of_class_or_family<catalog::OperatorFamily>();
      case ObjectKind::family_operator: return of_family_member(*object().as<catalog::FamilyOperator>(), "operator");
      case ObjectKind::family_function: return of_family_member(*object().as<catalog::FamilyFunction>(), "function");
      case ObjectKind::access_method: return named(oid::none, access_method_name(address_.oid));
      case ObjectKind::constraint: return of_constraint();
      case ObjectKind::column_default: return of_default();
      case ObjectKind::default_privileges: return of_default_privileges();
      case ObjectKind::user_mapping: return of_mapping();
      case ObjectKind::published_table: return of_published<catalog::PublishedTable>(catalog::ObjectClass::relation);
      case ObjectKind::published_schema: return of_published<catalog::PublishedSchema>(catalog::ObjectClass::schema);
      case ObjectKind::parameter_acl: return unquoted(object().name);
      default: break;
    }
    if (catalog::kind_of(kind_).home == catalog::Home::holder) return of_part();
    const Object* whole = catalog_.find(kind_, address_.oid);
    // What has no name goes by its OID.
    if (whole == nullptr || whole->name.empty()) return unquoted(std::to_string(address_.oid));
    if (kind_ != ObjectKind::schema) return named(catalog_.schema_of(*whole), whole->name);
    ObjectIdentity schema = named(oid::none, shown_schema_name(command_, whole->oid));
    schema.name = whole->name;
    return schema;
  }

 private:
  const Object& object() const { return *catalog_.find(kind_, address_.oid); }
  const Object& holder() const { return *catalog_.objects().find_holder(address_.oid); }
  std::string type_name(Oid type) const { return deparse::qualified_type_name(catalog_, type); }

  ObjectIdentity unquoted(const std::string& name) const { return {.type = noun_, .text = name, .names = {name}}; }

  ObjectIdentity named(Oid schema, std::string_view name) const {
    ObjectIdentity identity{noun_, schema, std::string(name), quote_identifier(name), {std::string(name)}};
    if (schema == oid::none) return identity;
    identity.text = quote_qualified(shown_schema_name(command_, schema), name);
    identity.names.emplace(identity.names.begin(), shown_schema_name(command_, schema));
    return identity;
  }

  ObjectIdentity of_relation() const {
    const Relation& relation = catalog_.relation(address_.oid);
    ObjectIdentity identity = named(relation.schema, relation.name);
    identity.type = relation.is_table() ? "table" : catalog::kind_name(relation.kind);
    if (address_.column == 0) return identity;
    const std::string& column = identity.names.emplace_back(relation.column(address_.column).name);
    identity.type += " column";
    identity.text += "." + quote_identifier(column);
    return identity;
  }

  ObjectIdentity of_type() const {
    const Type& type = catalog_.type(address_.oid);
    const std::string text = type_name(type.oid);
    return {noun_, catalog_.schema_of(type), std::string(type.name), text, {text}};
  }

  ObjectIdentity of_routine() const {
    const catalog::Routine& routine = catalog_.routine(address_.oid);
    ObjectIdentity identity = named(catalog_.schema_of(routine), routine.name);
    identity.type = routine.kind == catalog::RoutineKind::aggregate ? "aggregate" : catalog::kind_name(routine);
    identity.name.clear();
    for (const Oid type : routine.input_types) identity.arguments.push_back(type_name(type));
    identity.text += fmt::format("({})", fmt::join(identity.arguments, ","));
    return identity;
  }

  ObjectIdentity of_operator() const {
    const auto& definition = catalog_.get<catalog::Operator>(address_.oid);
    ObjectIdentity identity = named(catalog_.schema_of(definition), definition.name);
    identity.name.clear();
    for (const Oid type : definition.operand_types()) identity.arguments.push_back(type_name(type));
    identity.text = fmt::format("{}({}{})", deparse::qualified_symbol(catalog_, definition),
                                definition.left == oid::none ? "NONE," : "", fmt::join(identity.arguments, ","));
    return identity;
  }

  ObjectIdentity of_cast() const {
    const auto& cast = catalog_.get<catalog::Cast>(address_.oid);
    return {.type = noun_,
            .text = fmt::format("({} AS {})", type_name(cast.source), type_name(cast.target)),
            .names = {type_name(cast.source)},
            .arguments = {type_name(cast.target)}};
  }

  template <class T>
  ObjectIdentity of_class_or_family() const {
    const T& found = catalog_.get<T>(address_.oid);
    ObjectIdentity identity = named(catalog_.schema_of(found), found.name);
    identity.text += fmt::format(" USING {}", access_method_name(found.method));
    identity.names.emplace(identity.names.begin(), access_method_name(found.method));
    return identity;
  }

  ObjectIdentity of_family_member(const catalog::FamilyMember& member, std::string_view word) const {
    ObjectIdentity family = identify(command_, {catalog::ObjectClass::operator_family, member.family});
    family.names.push_back(std::to_string(member.number));
    return {.type = noun_,
            .text = fmt::format("{} {} ({}, {}) of {}", word, member.number, type_name(member.left),
                                type_name(member.right), family.text),
            .names = std::move(family.names),
            .arguments = {type_name(member.left), type_name(member.right)}};
  }

  ObjectIdentity of_part() const {
    const std::string_view name = usual::part_name(holder(), address_);
    ObjectIdentity outer = identify(command_, address_of(holder()));
    (holder().object_kind == ObjectKind::type ? outer.arguments : outer.names).emplace_back(name);
    return {.type = noun_,
            .text = fmt::format("{} on {}", quote_identifier(name), outer.text),
            .names = std::move(outer.names),
            .arguments = std::move(outer.arguments)};
  }

  ObjectIdentity of_constraint() const {
    ObjectIdentity identity = of_part();
    identity.type = holder().object_kind == ObjectKind::type ? "domain constraint" : "table constraint";
    identity.schema = holder().schema;
    return identity;
  }

  ObjectIdentity of_default() const {
    const Relation& table = *holder().as<Relation>();
    ObjectIdentity column = identify(
        command_, {catalog::ObjectClass::relation, table.oid, table.find_column(usual::part_name(table, address_))});
    return {.type = noun_, .text = "for " + column.text, .names = std::move(column.names)};
  }

  ObjectIdentity of_default_privileges() const {
    const auto& defaults = catalog_.get<catalog::DefaultPrivileges>(address_.oid);
    const std::string& role = catalog_.get<catalog::Role>(defaults.owner).name;
    ObjectIdentity identity{.type = "default acl",
                            .text = "for role " + quote_identifier(role),
                            .names = {role},
                            .arguments = {std::string(1, defaults.object_type)}};
    if (defaults.schema != oid::none)
      identity.text +=
          " in schema " + quote_identifier(identity.names.emplace_back(shown_schema_name(command_, defaults.schema)));
    for (const auto& [letter, words] : default_privilege_subjects) {
      if (letter == defaults.object_type) identity.text += fmt::format(" on {}", words);
    }
    return identity;
  }

  ObjectIdentity of_mapping() const {
    const auto& mapping = catalog_.get<catalog::UserMapping>(address_.oid);
    const std::string user(mapped_user_name(command_, mapping.user));
    const std::string& server = catalog_.get<catalog::ForeignServer>(mapping.server).name;
    return {.type = noun_,
            .text = fmt::format("{} on server {}", quote_identifier(user), server),
            .names = {user},
            .arguments = {server}};
  }

  template <class Entry>
  ObjectIdentity of_published(catalog::ObjectClass member_class) const {
    const auto& entry = catalog_.get<Entry>(address_.oid);
    const std::string& publication = catalog_.get<catalog::Publication>(entry.publication).name;
    ObjectIdentity member = identify(command_, {member_class, entry.member});
    return {.type = noun_,
            .text = fmt::format("{} in publication {}", member.schema != oid::none ? member.text : member.name,
                                publication),
            .names = std::move(member.names),
            .arguments = {publication}};
  }

  const Command& command_;
  const catalog::Transaction& catalog_;
  catalog::Address address_;
  ObjectKind kind_;
  std::string noun_;
};

}  // namespace

ObjectIdentity identify(const Command& command, const catalog::Address& address) {
  return Identifier(command, address).identity();
}

std::string_view shown_schema_name(const Command& command, Oid schema) {
  if (schema == command.catalog.temporary_schema()) return "pg_temp";
  return command.catalog.schema_name(schema);
}

}  // namespace pgwisp::ddl
