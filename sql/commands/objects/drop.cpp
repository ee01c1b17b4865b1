#include "sql/commands/kinds/kind_commands.h"
#include "sql/commands/objects/fixed_objects.h"
#include "sql/commands/objects/removal.h"
#include "sql/commands/statements.h"
#include "sql/commands/tables/indexes.h"

namespace pgwisp::ddl {
namespace {

void prepare_concurrent_drop(const ast::Drop& statement, Command& command) {
  command.context.require_no_transaction_block("DROP INDEX CONCURRENTLY");
  if (statement.targets.size() > 1 || statement.cascade)
    throw SqlError(SqlState::feature_not_supported, "DROP INDEX CONCURRENTLY takes one index and no CASCADE");
  if (const Relation* index = command.catalog.find_relation(name_of(statement.targets.front().name))) {
    require_kind(*index, ast::ObjectType::index);
    require_right_to_drop(command, *index);
    if (index->is_partitioned() && !index->is_temporary())
      throw SqlError(SqlState::feature_not_supported, "cannot drop partitioned index \"{}\" concurrently", index->name);
    lock_concurrently(command, index->index.table, LockMode::access_exclusive);
  }
}

/// Nothing if it is missing.
std::optional<catalog::Address> find_to_drop(Command& command, const ast::ObjectName& name, bool if_exists) {
  if (!find_kind_named(name.type)) {
    if (const auto built_in = find_fixed_object(command, name, if_exists)) throw required_by_system(command, *built_in);
    return std::nullopt;
  }
  const ObjectKind kind = kind_named(name.type);
  if (catalog::kind_of(kind).home == catalog::Home::holder) {
    const Target found = find_owned_target(command, name, LockMode::access_exclusive, if_exists);
    if (found.object == nullptr) return std::nullopt;
    return catalog::Address{class_of(kind), found.part};
  }
  const Object* object = find_target(command, name, LockMode::access_exclusive, if_exists, Purpose::drop).object;
  if (object == nullptr) return std::nullopt;
  require_right_to_drop(command, *object);
  return address_of(*object);
}

}  // namespace

SqlError required_by_system(const Command& command, const catalog::Address& address) {
  const Object* object = command.catalog.find(catalog::kind_of_class(address.object_class).value(), address.oid);
  std::string_view extension = object != nullptr ? object->extension : "";
  if (address.object_class == catalog::ObjectClass::type) extension = command.catalog.type(address.oid).extension;
  if (!extension.empty()) {
    return SqlError(SqlState::dependent_objects_still_exist, "cannot drop {} because extension {} requires it",
                    describe(command, address), extension)
        .hint("You can drop extension {} instead.", extension);
  }
  return {SqlState::dependent_objects_still_exist, "cannot drop {} because it is required by the database system",
          describe(command, address)};
}

void require_right_to_drop(const Command& command, const Object& object) {
  const catalog::Transaction& catalog = command.catalog;
  const auto* schema = catalog.find<catalog::Schema>(object.schema);
  if (schema == nullptr || !catalog::has_privileges_of(catalog, catalog.role(), schema->owner))
    require_control(command, object);
  if (!object.is_system() || object.oid == catalog::public_schema || object.object_kind == ObjectKind::extension)
    return;
  if (object.object_kind == ObjectKind::relation) command.require_owner(object);
  if (object.object_kind == ObjectKind::tablespace)
    throw SqlError(SqlState::insufficient_privilege, "permission denied for tablespace {}", object.name);
  throw required_by_system(command, address_of(object));
}

void run(const ast::Drop& statement, Command& command) {
  if (statement.concurrently) prepare_concurrent_drop(statement, command);
  std::vector<catalog::Address> targets;
  for (const ast::ObjectName& name : statement.targets) {
    if (const auto address = find_to_drop(command, name, statement.if_exists)) targets.push_back(*address);
  }
  remove(command, targets, dependents_if(statement.cascade));
}

}  // namespace pgwisp::ddl
