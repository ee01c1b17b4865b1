#include "sql/commands/objects/lookup.h"

#include "sql/commands/events/event_log.h"
#include "sql/commands/kinds/kind_commands.h"
#include "sql/deparse/names.h"

namespace pgwisp::ddl {
namespace {

using ast::ObjectType;
using catalog::Routine;

constexpr std::pair<ObjectType, RelationKind> relation_words[] = {
    {ObjectType::table, RelationKind::table},
    {ObjectType::index, RelationKind::index},
    {ObjectType::sequence, RelationKind::sequence},
    {ObjectType::view, RelationKind::view},
    {ObjectType::materialized_view, RelationKind::materialized_view},
    {ObjectType::type, RelationKind::composite_type},
    {ObjectType::foreign_table, RelationKind::foreign_table},
};

}  // namespace

catalog::Address target_address(const Target& target, ObjectType word) {
  return {class_of(kind_named(word)), target.part != oid::none ? target.part : target.object->oid, target.column};
}

Target find_target(Command& command, const ast::ObjectName& name, LockMode mode, bool if_exists, Purpose purpose) {
  const ObjectKind kind = kind_named(name.type);
  const syntax::QualifiedName& parts = name.type_name != nullptr ? *name.type_name : name.name;
  const Lookup lookup{command, name, {parts.database, parts.schema, parts.name}, kind, mode, if_exists, purpose};
  if (!command.catalog.has_schema_for(lookup.name))
    return lookup.missing({SqlState::invalid_schema_name, "schema \"{}\" does not exist", parts.schema});
  const Target target = commands_of(kind).find(lookup);
  if (command.events != nullptr && target.object != nullptr) note_found(command, target_address(target, name.type));
  return target;
}

Target find_owned_target(Command& command, const ast::ObjectName& name, LockMode mode, bool if_exists) {
  const Target target = find_target(command, name, mode, if_exists, Purpose::alter);
  if (target.object == nullptr) return target;
  require_control(command, *target.object);
  command.refuse_if_built_in(*target.object);
  return target;
}

const UserType& owned_type(Command& command, const syntax::QualifiedName& name) {
  return *find_owned_target(command, {ObjectType::type, name}, LockMode::access_share).object->as<UserType>();
}

Oid type_or_shell(const Command& command, const syntax::TypeName& name) {
  const std::optional<bound::ValueType> found = find_type(name, command.context);
  return found ? found->oid : bind_type(name, command.context).oid;
}

const catalog::DatabaseDefinition* find_database(const Command& command, std::string_view name, bool if_exists) {
  const auto* database = command.catalog.cluster_objects().find<catalog::DatabaseDefinition>(oid::none, name);
  if (database == nullptr)
    command.skip_or_raise(if_exists, {SqlState::invalid_catalog_name, "database \"{}\" does not exist", name});
  return database;
}

const Routine& named_function(const Command& command, const catalog::QualifiedName& name,
                              std::initializer_list<Oid> inputs) {
  if (!name.schema.empty()) command.catalog.named_schema(name);
  for (const Routine* routine : command.catalog.find_routines(name)) {
    if (std::ranges::equal(routine->input_types, inputs)) return *routine;
  }
  std::string spelled;
  for (const Oid type : inputs)
    spelled.append(spelled.empty() ? "" : ", ").append(deparse::type_name(command.catalog, type));
  throw SqlError(SqlState::undefined_function, "function {}({}) does not exist", name.text(), spelled);
}

const Routine* find_routine(const Command& command, Oid schema, std::string_view name, std::span<const Oid> inputs) {
  for (const Routine* routine :
       command.catalog.find_routines({.schema = command.catalog.schema_name(schema), .name = name})) {
    if (std::ranges::equal(routine->input_types, inputs)) return routine;
  }
  return nullptr;
}

void require_kind(const Object& object, ObjectType type) {
  const auto* relation = object.as<Relation>();
  for (const auto& [word, kind] : relation_words) {
    if (relation != nullptr && word == type && unpartitioned(relation->kind) != kind)
      throw wrong_kind(object, fmt::format("{} {}", type == ObjectType::index ? "an" : "a", catalog::kind_name(kind)));
  }
}

void require_alterable_as(const Object& object, ObjectType type) {
  const auto* relation = object.as<Relation>();
  if (type != ObjectType::table) return require_kind(object, type);
  if (relation != nullptr && relation->kind == RelationKind::composite_type)
    throw SqlError(SqlState::wrong_object_type, "\"{}\" is a composite type", object.name)
        .hint("Use ALTER TYPE instead.");
}

std::string describe(const Command& command, const catalog::Address& address) {
  const std::optional<ObjectKind> kind = catalog::kind_of_class(address.object_class);
  if (!kind) throw not_supported("describing an object of this class");
  return commands_of(*kind).describe(command, address);
}

}  // namespace pgwisp::ddl
