#include "catalog/operator_classes.h"
#include "sql/commands/extensibility/operator_families.h"
#include "sql/commands/kinds/usual.h"
#include "sql/deparse/names.h"
#include "types/index_method.h"

/// Operator classes, their families, and the members of those.
namespace pgwisp::ddl {
namespace {

Oid method_of_class_or_family(const Object& object) {
  const auto* operator_class = object.as<catalog::OperatorClass>();
  return operator_class != nullptr ? operator_class->method : object.as<catalog::OperatorFamily>()->method;
}

std::string describe_class_or_family(const Command& command, const catalog::Address& address) {
  const Object& object = *command.catalog.find(catalog::kind_of_class(address.object_class).value(), address.oid);
  return fmt::format("{} {} for access method {}", catalog::kind_name(object),
                     deparse::object_name(command.catalog, object),
                     access_method_name(method_of_class_or_family(object)));
}

Target find_class_or_family(const Lookup& lookup) {
  const Oid method = named_access_method(lookup.command, lookup.written.part);
  if (const Object* found = find_of_method(lookup.command, lookup.kind, method, lookup.name)) return {found};
  return lookup.missing({SqlState::undefined_object, R"({} "{}" does not exist for access method "{}")",
                         catalog::kind_of(lookup.kind).noun, lookup.name.text(), lookup.written.part});
}

void rename_class_or_family(Command& command, const Target& target, const ast::Rename& statement) {
  const Object& object = *target.object;
  usual::require_right_to_rename(command, object);
  claim_name_of_method(command, object.object_kind, method_of_class_or_family(object), object.schema,
                       statement.new_name);
  usual::set_name(command, object, object.schema, statement.new_name);
}

void move_class_or_family(Command& command, const Object& object, const ast::SetSchema& statement) {
  const Oid schema = usual::destination(command, object.schema, statement);
  if (schema == object.schema) return;
  claim_name_of_method(command, object.object_kind, method_of_class_or_family(object), schema, object.name);
  usual::set_name(command, object, schema, object.name);
}

std::string describe_family_member(const Command& command, const catalog::FamilyMember& member, std::string_view word,
                                   std::string_view target) {
  return fmt::format("{} {} ({}, {}) of {}: {}", word, member.number, deparse::type_name(command.catalog, member.left),
                     deparse::type_name(command.catalog, member.right),
                     describe(command, {catalog::ObjectClass::operator_family, member.family}), target);
}

std::string describe_family_operator(const Command& command, const catalog::Address& address) {
  const auto& member = command.catalog.get<catalog::FamilyOperator>(address.oid);
  return describe_family_member(
      command, member, "operator",
      deparse::operator_signature(command.catalog, command.catalog.get<catalog::Operator>(member.target)));
}

std::string describe_family_function(const Command& command, const catalog::Address& address) {
  const auto& member = command.catalog.get<catalog::FamilyFunction>(address.oid);
  return describe_family_member(command, member, "function",
                                deparse::routine_signature(command.catalog, command.catalog.routine(member.target)));
}

constexpr KindCommands class_or_family_commands(ast::ObjectType word) {
  return {.describe = describe_class_or_family,
          .words = {word},
          .find = find_class_or_family,
          .comment = usual::comment_unless_built_in,
          .rename = rename_class_or_family,
          .move = move_class_or_family,
          .change_owner = usual::change_owner};
}

}  // namespace

constinit const KindCommands commands_for_operator_class = class_or_family_commands(ast::ObjectType::operator_class);
constinit const KindCommands commands_for_operator_family = class_or_family_commands(ast::ObjectType::operator_family);
constinit const KindCommands commands_for_family_operator{.describe = describe_family_operator};
constinit const KindCommands commands_for_family_function{.describe = describe_family_function};

}  // namespace pgwisp::ddl
