#include "catalog/changes.h"
#include "catalog/large_objects.h"
#include "sql/commands/access/acl.h"
#include "sql/commands/kinds/kind_commands.h"
#include "sql/commands/objects/ownership.h"
#include "sql/commands/objects/removal.h"
#include "sql/commands/statements.h"

namespace pgwisp::ddl {
namespace {

using catalog::Acl;
using catalog::DefaultPrivileges;

char object_type_of(const Object& object) {
  if (const auto* relation = object.as<Relation>()) return relation->kind == RelationKind::sequence ? 'S' : 'r';
  if (object.object_kind == ObjectKind::routine) return 'f';
  if (object.object_kind == ObjectKind::large_object) return 'L';
  return object.object_kind == ObjectKind::type ? 'T' : 'n';
}

std::string entry_name(const Object& object) {
  return DefaultPrivileges::name_for(object.owner, object_type_of(object));
}

/// A blank object of the type that a statement is about.
std::shared_ptr<Object> specimen(ast::ObjectType type) {
  if (type == ast::ObjectType::schema) return std::make_shared<catalog::Schema>();
  if (type == ast::ObjectType::large_object) return std::make_shared<catalog::LargeObject>();
  if (type == ast::ObjectType::type) return std::make_shared<UserType>();
  if (type == ast::ObjectType::function) return std::make_shared<catalog::Routine>();
  auto relation = std::make_shared<Relation>();
  if (type == ast::ObjectType::sequence) relation->kind = RelationKind::sequence;
  return relation;
}

void require_right_to_defaults(const Command& command, Oid role) {
  if (!changes::role_grant_options.apply()) return require_member_of(command, role);
  if (!catalog::has_privileges_of(command.catalog, command.catalog.role(), role))
    throw SqlError(SqlState::insufficient_privilege, "permission denied to change default privileges");
}

/// An entry for all schemas replaces the built-in defaults, and one for a schema adds to that.
void alter_entry(Command& command, const ast::Grant& statement, const Object& model, Oid schema) {
  const std::string name = entry_name(model);
  command.catalog.reserve_name(ObjectKind::default_privileges, schema, name);
  const Acl neutral = schema == oid::none ? catalog::default_acl(model) : Acl();
  const auto* existing = command.catalog.objects().find<DefaultPrivileges>(schema, name);
  const auto entry = existing != nullptr ? command.catalog.edit<DefaultPrivileges>(existing->oid)
                                         : command.make<DefaultPrivileges>(schema, name);
  entry->owner = model.owner;
  entry->object_type = object_type_of(model);
  if (!entry->acl) entry->acl = neutral;
  apply_grant(command, statement, *entry->acl, named_privileges(command, statement, model), model.owner, model.owner);
  std::ranges::sort(*entry->acl, {}, &catalog::AclItem::grantee);
  if (!have_same_items(*entry->acl, neutral)) return command.catalog.put(entry);
  if (existing != nullptr) remove(command, {address_of(*entry)}, Dependents::refuse);
}

}  // namespace

void apply_default_privileges(const Command& command, Object& object) {
  const std::string name = entry_name(object);
  const auto* everywhere = command.catalog.objects().find<DefaultPrivileges>(oid::none, name);
  const auto* here =
      object.schema != oid::none ? command.catalog.objects().find<DefaultPrivileges>(object.schema, name) : nullptr;
  if (everywhere == nullptr && here == nullptr) return;
  Acl acl = everywhere != nullptr ? *everywhere->acl : catalog::default_acl(object);
  if (here != nullptr) {
    for (const catalog::AclItem& item : *here->acl) grant(acl, item);
  }
  std::ranges::sort(acl, {}, &catalog::AclItem::grantee);
  if (!have_same_items(acl, catalog::default_acl(object))) object.acl = std::move(acl);
}

void run(const ast::AlterDefaultPrivileges& statement, Command& command) {
  for (const ast::Grant::Privilege& privilege : statement.grant.privileges) {
    if (!privilege.columns.empty())
      throw SqlError(SqlState::invalid_grant_operation, "default privileges cannot be set for columns");
  }
  const ast::ObjectType type = statement.grant.type;
  if ((type == ast::ObjectType::schema || type == ast::ObjectType::large_object) && !statement.schemas.empty()) {
    throw SqlError(SqlState::invalid_grant_operation, "cannot use IN SCHEMA clause when using GRANT/REVOKE ON {}S",
                   keyword_of(type));
  }
  const ast::RoleName self{ast::RoleName::current_user};
  const std::shared_ptr<Object> model = specimen(statement.grant.type);
  for (const ast::RoleName& role : statement.roles.empty() ? std::span(&self, 1) : statement.roles) {
    model->owner = command.role(role).oid;
    require_right_to_defaults(command, model->owner);
    if (statement.schemas.empty()) alter_entry(command, statement.grant, *model, oid::none);
    for (const std::string_view schema : statement.schemas)
      alter_entry(command, statement.grant, *model, command.catalog.named_schema({.schema = schema}).oid);
  }
}

}  // namespace pgwisp::ddl
