#include "catalog/cluster/cluster.h"
#include "sql/commands/access/roles.h"
#include "sql/commands/definitions/schemas.h"
#include "sql/commands/naming.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/objects/ownership.h"
#include "sql/commands/statements.h"
#include "sql/commands/tables/columns.h"
#include "sql/commands/tables/constraints.h"
#include "sql/commands/tables/typed_tables.h"
#include "sql/commands/triggers/triggers.h"

/// RENAME and SET SCHEMA.
namespace pgwisp::ddl {
namespace {

/// Gives an object a name, in its own schema or another.
void move(Command& command, const Object& object, Oid schema, std::string_view name) {
  if (const auto* routine = object.as<catalog::Routine>()) {
    command.catalog.reserve_name(ObjectKind::routine, schema, name);
    if (find_routine(command, schema, name, routine->input_types) != nullptr)
      throw SqlError(SqlState::duplicate_function, "function {} already exists in schema \"{}\"", name,
                     command.catalog.schema_name(schema));
  } else if (const auto* relation = object.as<Relation>()) {
    claim_relation_name(command, relation->kind, schema, name);
  } else {
    claim_name(command, object.object_kind, schema, name);
  }
  command.change_object(object.oid, [&](Object& changed) {
    changed.schema = schema;
    changed.name = name;
  });
}

void rename_column(Command& command, const Relation& relation, int number, std::string_view name) {
  if (relation.kind == RelationKind::sequence)
    throw SqlError(SqlState::wrong_object_type, "cannot rename columns of relation \"{}\"", relation.name);
  if (relation.find_column(name) != 0)
    throw SqlError(SqlState::duplicate_column, "column \"{}\" of relation \"{}\" already exists", name, relation.name);
  if (is_system_column(relation, name))
    throw SqlError(SqlState::duplicate_column, "column name \"{}\" conflicts with a system column name", name);
  command.change<Relation>(relation.oid, [&](Relation& changed) { changed.column(number).name = name; });
}

/// A key and its index always have one name.
void rename_table_constraint(Command& command, const Relation& table, const Constraint& constraint,
                             std::string_view name) {
  if (constraint.kind == ConstraintKind::primary_key || constraint.kind == ConstraintKind::unique)
    move(command, command.catalog.relation(constraint.index), table.schema, name);
  require_free_constraint_name(table, name);
  change_constraint(command, table.oid, constraint.oid, [&](Constraint& changed) { changed.name = name; });
}

void rename_domain_constraint(Command& command, const UserType& domain, const Constraint& constraint,
                              std::string_view name) {
  if (std::ranges::count(domain.constraints, name, &Constraint::name) != 0)
    throw SqlError(SqlState::duplicate_object, "constraint \"{}\" for domain {} already exists", name, domain.name);
  change_constraint<UserType>(command, domain.oid, constraint.oid, [&](Constraint& changed) { changed.name = name; });
}

void require_right_to_rename(Command& command, const Object& object, std::string_view name) {
  const catalog::Transaction& catalog = command.catalog;
  if (object.schema != oid::none)
    catalog::require_privilege(catalog, catalog.role(), catalog.get<catalog::Schema>(object.schema),
                               catalog::privilege::create);
  if (object.object_kind == ObjectKind::schema) {
    if (object.oid != catalog::public_schema && (object.is_system() || is_temporary_schema(command, object.oid)))
      throw not_supported("renaming a system schema");
    require_right_to_name_schema(command, name);
  }
  if (const auto* database = object.as<catalog::DatabaseDefinition>()) {
    require_right_to_create_databases(command);
    claim_name(command, ObjectKind::database, oid::none, name);
    if (database->oid == catalog.database().oid)
      throw SqlError(SqlState::feature_not_supported, "current database cannot be renamed");
    catalog.cluster().require_unused(*database);
  }
}

void require_movable(const Command& command, const Object& object, Oid from, Oid to) {
  if (is_temporary_schema(command, from) || is_temporary_schema(command, to) || to == catalog::toast_schema)
    throw SqlError(SqlState::feature_not_supported, "cannot move objects into or out of temporary schemas");
  if (const auto* extension = object.as<catalog::Extension>(); extension != nullptr && !extension->relocatable)
    throw SqlError(SqlState::feature_not_supported, "extension \"{}\" does not support SET SCHEMA", object.name);
  const auto* relation = object.as<Relation>();
  if (relation == nullptr) return;
  if (relation->kind == RelationKind::index)
    throw SqlError(SqlState::wrong_object_type, "cannot change schema of index \"{}\"", object.name);
  if (relation->sequence.owner_table != oid::none)
    throw SqlError(SqlState::feature_not_supported, "cannot move an owned sequence into another schema");
}

}  // namespace

void run(const ast::Rename& statement, Command& command) {
  const std::string_view name = statement.new_name;
  if (statement.target.type == ast::ObjectType::role) return rename_role(command, statement.target.name.name, name);
  const Target target = find_owned_target(command, statement.target, LockMode::access_exclusive, statement.if_exists);
  if (target.object == nullptr) return;
  const auto* relation = target.object->as<Relation>();
  if (target.trigger != nullptr) return rename_trigger(command, *relation, *target.trigger, name);
  if (target.column != 0) {
    refuse_if_typed(*relation, "rename column of");
    for (const Oid oid : typed_tables_of(command, *relation, statement.cascade)) {
      const Relation& table = command.catalog.relation(oid);
      rename_column(command, table, column_number(table, statement.target.part), name);
    }
    return rename_column(command, *relation, target.column, name);
  }
  if (target.constraint != nullptr && relation != nullptr)
    return rename_table_constraint(command, *relation, *target.constraint, name);
  if (target.constraint != nullptr)
    return rename_domain_constraint(command, *target.object->as<UserType>(), *target.constraint, name);

  require_alterable_as(
      *target.object, statement.target.type == ast::ObjectType::index ? ast::ObjectType::table : statement.target.type);
  const Object& object = independent_object(command, *target.object);
  require_right_to_rename(command, object, name);
  if (relation != nullptr && relation->index.constraint != oid::none) {
    const Relation& table = command.catalog.relation(relation->index.table);
    return rename_table_constraint(command, table, *table.find_constraint(relation->index.constraint), name);
  }
  move(command, object, object.schema, name);
}

void run(const ast::SetSchema& statement, Command& command) {
  const Object* found =
      find_owned_target(command, statement.target, LockMode::access_exclusive, statement.if_exists).object;
  if (found == nullptr) return;
  require_alterable_as(*found, statement.target.type);
  const Object& object = independent_object(command, *found);
  const Oid schema = creation_schema(command, {.schema = statement.schema});
  const auto* extension = object.as<catalog::Extension>();
  require_movable(command, object, extension != nullptr ? extension->member_schema : object.schema, schema);
  if (extension != nullptr) {
    command.change<catalog::Extension>(object.oid,
                                       [&](catalog::Extension& changed) { changed.member_schema = schema; });
    return;
  }
  if (schema == object.schema) return;
  const auto* relation = object.as<Relation>();
  for (const Oid oid : relation != nullptr ? with_attachments(command, *relation) : std::vector{object.oid}) {
    const Object& part = *command.catalog.find(oid);
    move(command, part, schema, part.name);
  }
}

}  // namespace pgwisp::ddl
