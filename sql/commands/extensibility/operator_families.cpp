#include "sql/commands/extensibility/operator_families.h"

#include "catalog/objects/partition.h"
#include "catalog/operator_classes.h"
#include "catalog/user_classes.h"
#include "sql/commands/extensibility/definition_options.h"
#include "sql/commands/extensibility/family_members.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statements.h"
#include "sql/deparse/names.h"
#include "types/index_method.h"

namespace pgwisp::ddl {
namespace {

using catalog::OperatorClass;
using catalog::OperatorFamily;

const OperatorFamily& make_family(Command& command, Oid method, Oid schema, std::string_view name) {
  claim_name_of_method(command, ObjectKind::operator_family, method, schema, name);
  const auto family = command.make<OperatorFamily>(schema, name);
  family->method = method;
  command.catalog.put(family);
  return *family;
}

const OperatorFamily& named_family(Command& command, const ast::ObjectName& name) {
  return *find_target(command, name, LockMode::access_share).object->as<OperatorFamily>();
}

/// Unless it names one, a class goes in the family of its own name.
const OperatorFamily& family_of_class(Command& command, const ast::CreateOperatorClass& statement, Oid method,
                                      Oid schema) {
  if (!statement.family.name.empty())
    return named_family(command, {ast::ObjectType::operator_family, statement.family, statement.method});
  const OperatorFamily* found = find_operator_family(
      command.catalog, method, {.schema = command.catalog.schema_name(schema), .name = statement.name.name});
  return found != nullptr ? *found : make_family(command, method, schema, statement.name.name);
}

Oid stored_type_of(const Command& command, const ast::CreateOperatorClass& statement, const OperatorClass& made) {
  Oid stored = oid::none;
  for (const ast::FamilyItem& item : statement.items) {
    if (item.form != ast::FamilyItem::storage) continue;
    if (stored != oid::none)
      throw SqlError(SqlState::invalid_object_definition, "storage type specified more than once");
    stored = bind_type(*item.types.front(), command.context).oid;
  }
  if (stored == oid::none || stored == made.type) return oid::none;
  if (made.method != oid::btree_method && made.method != oid::hash_method) return stored;
  throw SqlError(SqlState::invalid_object_definition,
                 "storage type cannot be different from data type for access method \"{}\"", statement.method);
}

/// A key that names no class has its type's default, which must therefore stay what it was.
void require_default_unused(const Command& command, const OperatorClass& made) {
  const catalog::Transaction& catalog = command.catalog;
  const auto uses_default = [&](const catalog::IndexKey& key) {
    return key.operator_class == oid::none && catalog.base_type(key.expr->type.oid).oid == made.type;
  };
  for (const Relation* relation : catalog.objects().all<Relation>()) {
    const bool is_indexed = relation->is_index() && index_method(relation->index.method).oid == made.method &&
                            std::ranges::any_of(relation->index.keys, uses_default);
    if (is_indexed || (relation->partitioning && std::ranges::any_of(relation->partitioning->keys, uses_default)))
      throw not_supported(fmt::format("a new default operator class for a key of \"{}\"", relation->name));
  }
}

void claim_default(Command& command, const OperatorClass& made) {
  const Type& type = command.catalog.type(made.type);
  command.catalog.reserve_name(ObjectKind::operator_class, oid::none, fmt::format("{} {}", made.method, made.type));
  const OperatorClass* usual = default_operator_class(command.catalog, made.method, type);
  if (usual == nullptr) return;
  if (usual->type != made.type) return require_default_unused(command, made);
  throw SqlError(SqlState::duplicate_object, "could not make operator class \"{}\" be default for type {}", made.name,
                 deparse::type_name(command.catalog, made.type))
      .detail("Operator class \"{}\" already is the default.", usual->name);
}

}  // namespace

Oid named_access_method(const Command& command, std::string_view name) {
  if (const Oid method = access_method_named(name); has_access_method(command.catalog, method)) return method;
  throw SqlError(SqlState::undefined_object, "access method \"{}\" does not exist", name);
}

const Object* find_of_method(const Command& command, ObjectKind kind, Oid method, const catalog::QualifiedName& name) {
  if (kind == ObjectKind::operator_class) return find_operator_class(command.catalog, method, name);
  return find_operator_family(command.catalog, method, name);
}

void claim_name_of_method(Command& command, ObjectKind kind, Oid method, Oid schema, std::string_view name) {
  command.catalog.reserve_name(kind, schema, name);
  if (find_of_method(command, kind, method, {.schema = command.catalog.schema_name(schema), .name = name}) == nullptr)
    return;
  throw SqlError(SqlState::duplicate_object, R"({} "{}" for access method "{}" already exists)",
                 catalog::kind_of(kind).noun, name, access_method_name(method));
}

void run(const ast::CreateOperatorFamily& statement, Command& command) {
  const Oid schema = creation_schema(command, statement.name);
  const Oid method = index_method(statement.method).oid;
  require_superuser_to(command, "create an operator family");
  make_family(command, method, schema, statement.name.name);
}

void run(const ast::CreateOperatorClass& statement, Command& command) {
  const Oid schema = creation_schema(command, statement.name);
  const Oid method = index_method(statement.method).oid;
  require_superuser_to(command, "create an operator class");
  const Oid type = bind_type(*statement.type, command.context).oid;
  const OperatorFamily family = family_of_class(command, statement, method, schema);
  const auto made = command.make<OperatorClass>(schema, statement.name.name);
  made->method = method;
  made->type = type;
  made->family = family.oid;
  made->is_default = statement.is_default;
  made->stored_type = stored_type_of(command, statement, *made);
  claim_name_of_method(command, ObjectKind::operator_class, method, schema, made->name);
  if (made->is_default) claim_default(command, *made);
  command.catalog.put(made);
  command.note_subject(address_of(*made));
  add_family_members(command, family, made.get(), statement.items);
}

void run(const ast::AlterOperatorFamily& statement, Command& command) {
  const OperatorFamily family = named_family(command, statement.target);
  require_superuser_to(command, "alter an operator family");
  if (statement.drops) return drop_family_members(command, family, statement.items);
  add_family_members(command, family, nullptr, statement.items);
}

}  // namespace pgwisp::ddl
