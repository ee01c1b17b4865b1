#include "sql/commands/extensions/members.h"

#include "catalog/built_in/registry_objects.h"
#include "sql/commands/kinds/usual.h"
#include "sql/commands/statements.h"
#include "sql/commands/triggers/triggers.h"
#include "types/registry.h"

namespace pgwisp::ddl {
namespace {

using catalog::Extension;

std::vector<const Object*> stored_members(const Command& command, Oid extension) {
  std::vector<const Object*> members = command.catalog.objects().dependents(extension);
  std::erase_if(members, [&](const Object* object) { return object->owning_extension != extension; });
  return members;
}

bool has_stored_namesake(const catalog::Catalog& objects, const Object& member, Oid schema) {
  if (member.object_kind == ObjectKind::cast) return objects.find(ObjectKind::cast, oid::none, member.name) != nullptr;
  return std::ranges::any_of(objects.overloads(member.object_kind, schema, member.name), [&](const Object* other) {
    if (const auto* routine = member.as<catalog::Routine>())
      return routine->input_types == other->as<catalog::Routine>()->input_types;
    const auto* built_in = member.as<catalog::Operator>();
    return built_in != nullptr && built_in->has_operands_of(*other->as<catalog::Operator>());
  });
}

void set_needed(std::vector<Oid>& extensions, Oid extension, bool is_needed) {
  std::erase(extensions, extension);
  if (is_needed) extensions.push_back(extension);
}

bool can_join_extension(ast::ObjectType word) {
  using enum ast::ObjectType;
  constexpr ast::ObjectType outsiders[] = {database, extension,  index,        publication,
                                           role,     statistics, subscription, tablespace};
  return std::ranges::count(outsiders, word) == 0;
}

void add_member(Command& command, const Extension& extension, const Object& member) {
  const std::string described = describe(command, address_of(member));
  if (member.owning_extension != oid::none || !member.extension.empty()) {
    throw SqlError(
        SqlState::object_not_in_prerequisite_state, "{} is already a member of extension \"{}\"", described,
        member.extension.empty() ? command.catalog.get<Extension>(member.owning_extension).name : member.extension);
  }
  if (member.oid == extension.member_schema) {
    throw SqlError(SqlState::object_not_in_prerequisite_state,
                   R"(cannot add schema "{}" to extension "{}" because the schema contains the extension)", member.name,
                   extension.name);
  }
  command.refuse_if_built_in(member);
  command.change_object(member.oid, [&](Object& changed) { changed.owning_extension = extension.oid; });
  note_initial_acls(command, extension.oid);
}

void drop_member(Command& command, const Extension& extension, const Object& member) {
  if (member.extension == extension.name) throw not_supported("taking a built-in member out of its extension");
  if (member.owning_extension != extension.oid) {
    throw SqlError(SqlState::object_not_in_prerequisite_state, "{} is not a member of extension \"{}\"",
                   describe(command, address_of(member)), extension.name);
  }
  command.change_object(member.oid, [&](Object& changed) { changed.owning_extension = oid::none; });
  command.change<Extension>(extension.oid, [&](Extension& changed) {
    std::erase_if(changed.configuration, [&](const auto& entry) { return entry.table == member.oid; });
    std::erase_if(changed.initial_acls, [&](const auto& entry) { return entry.member == member.oid; });
  });
}

}  // namespace

void require_room_for_members(const Command& command, std::string_view extension, Oid schema) {
  const catalog::Catalog& objects = command.catalog.objects();
  for (const Type* type : registry::types()) {
    if (type->extension == extension && !type->is_array() &&
        objects.find(ObjectKind::type, schema, type->name) != nullptr)
      throw SqlError(SqlState::duplicate_object, "type \"{}\" already exists", type->name);
  }
  constexpr ObjectKind clashing[] = {ObjectKind::routine, ObjectKind::operator_, ObjectKind::cast};
  if (std::ranges::none_of(clashing, [&](ObjectKind kind) { return objects.may_have(kind); })) return;
  for (const Object* member : catalog::extension_objects(extension)) {
    if (!has_stored_namesake(objects, *member, schema)) continue;
    throw SqlError(catalog::kind_of(member->object_kind).duplicate, "{} \"{}\" already exists with same argument types",
                   catalog::kind_name(*member), member->name);
  }
}

void require_replaceable_in_script(const Command& command, const Object& object) {
  const Oid installing = command.catalog.installing_extension;
  if (installing == oid::none || object.owning_extension == installing) return;
  throw SqlError(SqlState::object_not_in_prerequisite_state, "{} is not a member of extension \"{}\"",
                 describe(command, address_of(object)), command.catalog.get<Extension>(installing).name)
      .detail("An extension may replace only its own objects.");
}

void note_initial_acls(Command& command, Oid extension) {
  command.change<Extension>(extension, [&](Extension& changed) {
    for (const Object* member : stored_members(command, extension)) {
      if (member->acl && std::ranges::count(changed.initial_acls, member->oid, &Extension::InitialAcl::member) == 0)
        changed.initial_acls.push_back({member->oid, *member->acl});
    }
    if (command.catalog.installing_extension != extension) return;
    // What its script has granted on the functions of its modules.
    for (const auto* amendment : command.catalog.objects().all<catalog::Amendment>()) {
      const Object* member = command.catalog.find<catalog::Routine>(amendment->subject);
      if (member != nullptr && member->extension == changed.name && amendment->acl)
        changed.initial_acls.push_back({member->oid, *amendment->acl});
    }
  });
}

void move_extension(Command& command, const Object& object, const ast::SetSchema& statement) {
  const auto& extension = *object.as<Extension>();
  const Oid schema = usual::destination(command, extension.member_schema, statement);
  if (command.catalog.get<catalog::Schema>(schema).owning_extension == object.oid) {
    throw SqlError(SqlState::object_not_in_prerequisite_state,
                   R"(cannot move extension "{}" into schema "{}" because the extension contains the schema)",
                   object.name, statement.schema);
  }
  const Oid from = extension.member_schema;
  if (schema == from) return;
  const SqlError fixed(SqlState::feature_not_supported, "extension \"{}\" does not support SET SCHEMA", object.name);
  if (!extension.relocatable) throw SqlError(fixed);
  require_room_for_members(command, object.name, schema);
  std::vector<Oid> moved;
  for (const Object* member : stored_members(command, object.oid)) {
    if (member->schema == oid::none) continue;
    if (member->schema != from)
      throw SqlError(fixed).detail("{} is not in the extension's schema.", describe(command, address_of(*member)));
    // A sequence that a column owns moves with its table.
    const auto* relation = member->as<Relation>();
    const bool is_sequence = relation != nullptr && relation->kind == RelationKind::sequence;
    moved.insert(is_sequence ? moved.end() : moved.begin(), member->oid);
  }
  for (const Oid oid : moved) {
    const Object& member = *command.catalog.find(oid);
    if (member.schema == from) commands_of(member.object_kind).move(command, member, statement);
  }
  command.change<Extension>(object.oid, [&](Extension& changed) { changed.member_schema = schema; });
}

void run(const ast::AlterExtensionMember& statement, Command& command) {
  if (!can_join_extension(statement.member.type))
    throw SqlError(SqlState::invalid_object_definition, "cannot add an object of this type to an extension");
  const ast::ObjectName name{ast::ObjectType::extension, {.name = statement.name}};
  const Extension extension = *find_owned_target(command, name, LockMode::access_share).object->as<Extension>();
  const Object& member = *find_target(command, statement.member, LockMode::share_update_exclusive).object;
  require_kind(member, statement.member.type);
  require_control(command, member);
  if (statement.adds) return add_member(command, extension, member);
  drop_member(command, extension, member);
}

void run(const ast::DependOnExtension& statement, Command& command) {
  const Target target = find_owned_target(command, statement.target, LockMode::access_exclusive);
  require_kind(*target.object, statement.target.type);
  const ast::ObjectName name{ast::ObjectType::extension, {.name = statement.extension}};
  const Oid extension = find_target(command, name, LockMode::access_share).object->oid;
  const auto edit = [&](auto& changed) { set_needed(changed.needed_extensions, extension, !statement.removes); };
  if (target.part != oid::none) {
    change_trigger(command, target.object->oid, target.part, edit);
  } else {
    command.change_object(target.object->oid, edit);
  }
}

}  // namespace pgwisp::ddl
