#include "base/ascii.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/objects/removal.h"
#include "sql/commands/statements.h"
#include "sql/commands/tables/indexes.h"
#include "sql/deparse/names.h"
#include "types/registry.h"

namespace pgwisp::ddl {
namespace {

using ast::ObjectType;

SqlError required_by_system(std::string_view what) {
  return {SqlState::dependent_objects_still_exist, "cannot drop {} because it is required by the database system",
          what};
}

/// The owner of a schema may drop what is in it.
void require_right_to_drop(const Command& command, const Object& object) {
  const catalog::Transaction& catalog = command.catalog;
  const auto* schema = catalog.find<catalog::Schema>(object.schema);
  if (schema == nullptr || !catalog::has_privileges_of(catalog, catalog.role(), schema->owner))
    catalog::require_ownership(catalog, object);
  if (!object.is_system() || object.oid == catalog::public_schema || object.object_kind == ObjectKind::extension)
    return;
  if (object.object_kind == ObjectKind::relation) command.require_owner(object);
  throw required_by_system(describe(command, address_of(object)));
}

const Object* find_relation_to_drop(Command& command, const ast::ObjectName& target, bool if_exists) {
  const catalog::QualifiedName name{target.name.database, target.name.schema, target.name.name};
  if (const Relation* unlocked = command.catalog.find_relation(name)) {
    require_kind(*unlocked, target.type);
    require_right_to_drop(command, *unlocked);
    // Queries lock a table before its indexes.
    command.catalog.lock_relation(unlocked->index.table, LockMode::access_exclusive);
  }
  if (const Relation* relation = command.catalog.try_open_relation(name, LockMode::access_exclusive)) return relation;
  if (!name.schema.empty() && command.catalog.find_schema(name.schema) == nullptr) {
    command.skip_or_raise(if_exists, {SqlState::invalid_schema_name, "schema \"{}\" does not exist", name.schema});
  } else {
    command.skip_or_raise(if_exists,
                          {target.type == ObjectType::index ? SqlState::undefined_object : SqlState::undefined_table,
                           "{} \"{}\" does not exist", ascii::to_lower(keyword_of(target.type)), name.name});
  }
  return nullptr;
}

const Object* find_to_drop(Command& command, const ast::ObjectName& target, bool if_exists) {
  if (target.type <= ObjectType::materialized_view) return find_relation_to_drop(command, target, if_exists);
  if (target.type == ObjectType::type) {
    const auto type = find_type(*target.type_name, command.context);
    if (type && registry::find_type(type->oid) != nullptr)
      throw required_by_system("type " + deparse::type_name(command.catalog, type->oid));
  }
  return find_target(command, target, LockMode::access_exclusive, if_exists).object;
}

}  // namespace

void run(const ast::Drop& statement, Command& command) {
  if (statement.concurrently) {
    command.context.require_no_transaction_block("DROP INDEX CONCURRENTLY");
    if (statement.targets.size() > 1 || statement.cascade)
      throw SqlError(SqlState::feature_not_supported, "DROP INDEX CONCURRENTLY takes one index and no CASCADE");
    if (const Relation* index = command.catalog.find_relation(name_of(statement.targets.front().name))) {
      require_kind(*index, ObjectType::index);
      require_right_to_drop(command, *index);
      lock_concurrently(command, index->index.table, LockMode::access_exclusive);
    }
  }
  std::vector<catalog::Address> targets;
  for (const ast::ObjectName& target : statement.targets) {
    if (target.type == ObjectType::trigger) {
      const Target found = find_owned_target(command, target, LockMode::access_exclusive, statement.if_exists);
      if (found.trigger != nullptr) targets.push_back({catalog::ObjectClass::trigger, found.trigger->oid});
      continue;
    }
    const Object* object = find_to_drop(command, target, statement.if_exists);
    if (object == nullptr) continue;
    require_kind(*object, target.type);
    require_right_to_drop(command, *object);
    if (target.type == ObjectType::index)
      command.require_idle(command.catalog.relation(object->as<Relation>()->index.table), "DROP INDEX");
    targets.push_back(address_of(*object));
  }
  remove(command, targets, dependents_if(statement.cascade));
}

}  // namespace pgwisp::ddl
