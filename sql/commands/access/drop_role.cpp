#include "catalog/changes.h"
#include "catalog/cluster/cluster.h"
#include "sql/commands/access/acl.h"
#include "sql/commands/access/memberships.h"
#include "sql/commands/access/roles.h"
#include "sql/commands/large_objects/definitions.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/objects/ownership.h"
#include "sql/commands/objects/removal.h"
#include "sql/commands/rewriting/policies.h"
#include "sql/commands/statements.h"

/// Dropping a role, and disposing first of what it owns and has been granted.
namespace pgwisp::ddl {
namespace {

using catalog::Role;

std::vector<const Object*> ownable_objects(const catalog::Catalog& objects) {
  std::vector<const Object*> all;
  for (const ObjectKind kind : catalog::object_kinds) {
    if (!catalog::kind_of(kind).has_owner) continue;
    const std::vector<const Object*> some = objects.all(kind);
    all.insert(all.end(), some.begin(), some.end());
  }
  std::ranges::sort(all, {}, &Object::oid);
  return all;
}

/// Those of this database, and those of the cluster.
std::vector<const Object*> objects_in_reach(const Command& command) {
  std::vector<const Object*> all = ownable_objects(command.catalog.objects());
  for (const Object* database : ownable_objects(command.catalog.cluster_objects())) all.push_back(database);
  return all;
}

bool has_privileges_on(const Object& object, Oid role) {
  const auto* relation = object.as<Relation>();
  return mentions(object.acl, role) ||
         (relation != nullptr && std::ranges::any_of(relation->columns_with_acls(), [&](int number) {
            return mentions(relation->column_acl(number), role);
          }));
}

/// Whether it has its owner only from what it belongs to.
bool is_attachment(const Object& object) {
  if (const auto* type = object.as<UserType>()) return type->relation || type->type.is_array();
  const auto* relation = object.as<Relation>();
  return relation != nullptr && relation->is_index();
}

void require_unreferenced(const Command& command, const Role& role) {
  std::string uses;
  const auto note = [&](const std::string& line) { uses.append(uses.empty() ? "" : "\n").append(line); };
  for (const Object* object : objects_in_reach(command)) {
    for (const catalog::Address& policy : policies_naming(*object, role.oid))
      note("target of " + describe(command, policy));
    if (is_attachment(*object) || (object->owner != role.oid && !has_privileges_on(*object, role.oid))) continue;
    note(fmt::format("{} {}", object->owner == role.oid ? "owner of" : "privileges for",
                     describe(command, address_of(*object))));
  }
  for (const Role* member : command.catalog.cluster_objects().all<Role>()) {
    for (const Role::Membership& membership : member->member_of) {
      if (membership.grantor != role.oid || !changes::role_grant_options.apply()) continue;
      note(fmt::format("privileges for membership of role {} in role {}", member->name,
                       command.catalog.get<Role>(membership.role).name));
    }
  }
  for (const Object& object : large_objects::those_of(command, command.catalog.database().oid, role.oid))
    note(fmt::format("{} large object {}", object.owner == role.oid ? "owner of" : "privileges for", object.oid));
  for (const auto& [oid, objects] : command.catalog.cluster().database_catalogs()) {
    const Object* database = command.catalog.find(oid);
    const auto is_use = [&](const Object* object) {
      return object->owner == role.oid || has_privileges_on(*object, role.oid) ||
             !policies_naming(*object, role.oid).empty();
    };
    if (database != nullptr && oid != command.catalog.database().oid &&
        (std::ranges::any_of(ownable_objects(*objects), is_use) ||
         !large_objects::those_of(command, oid, role.oid).empty()))
      note("objects in database " + database->name);
  }
  if (!uses.empty())
    throw SqlError(SqlState::dependent_objects_still_exist,
                   "role \"{}\" cannot be dropped because some objects depend on it", role.name)
        .detail("{}", uses);
}

/// Takes the role out of all memberships, which is the first step of dropping it.
void isolate_role(Command& command, const Role& role) {
  if (role.oid == command.context.current_user() || role.oid == command.context.session_user())
    throw SqlError(SqlState::object_in_use, "{} user cannot be dropped",
                   role.oid == command.context.current_user() ? "current" : "session");
  require_right_to_manage(command, role, "drop");
  if (role.is_system())
    throw SqlError(SqlState::dependent_objects_still_exist,
                   "cannot drop role {} because it is required by the database system", role.name);
  command.catalog.lock_for_drop(role.oid);
  erase_memberships(command, [oid = role.oid](Oid member, const Role::Membership& membership) {
    return member == oid || membership.role == oid;
  });
}

void erase_roles(Command& command, std::vector<Oid>& roles) {
  for (const Oid oid : std::exchange(roles, {})) {
    const auto* role = command.catalog.find<Role>(oid);
    if (role == nullptr) continue;
    require_unreferenced(command, *role);
    command.catalog.erase(oid);
  }
}

void revoke_all(std::optional<catalog::Acl>& acl, Oid role, Oid owner) {
  if (!acl) return;
  for (const catalog::AclItem& item : catalog::Acl(*acl)) {
    if (item.grantee == role || item.grantor == role)
      revoke(*acl, {item.grantee, item.grantor, item.privileges, item.privileges}, owner, true);
  }
}

void revoke_all(Command& command, Oid oid, Oid role) {
  command.change_object(oid, [&](Object& object) {
    revoke_all(object.acl, role, object.owner);
    if (object.object_kind != ObjectKind::relation) return;
    auto& relation = static_cast<Relation&>(object);
    for (const int number : relation.columns_with_acls()) {
      std::optional<catalog::Acl>& acl = relation.column_acl(number);
      revoke_all(acl, role, object.owner);
      if (acl->empty()) acl.reset();
    }
  });
  if (is_spent(*command.catalog.find(oid))) command.catalog.erase(oid);
}

void drop_owned(Command& command, const std::vector<Oid>& roles, bool cascade) {
  std::vector<catalog::Address> owned;
  for (const Oid role : roles) {
    if (changes::role_grant_options.apply())
      erase_memberships(command, [&](Oid, const Role::Membership& membership) { return membership.grantor == role; });
    large_objects::drop_owned(command, role, [&](Object& object) { revoke_all(object.acl, role, object.owner); });
    for (const Object* object : objects_in_reach(command)) {
      const auto* relation = object->as<Relation>();
      if (object->owner != role) {
        if (has_privileges_on(*object, role)) revoke_all(command, object->oid, role);
        remove_from_policies(command, *object, role);
      } else if (relation != nullptr && relation->kind == RelationKind::composite_type) {
        owned.push_back({catalog::ObjectClass::type, relation->row_type});
      } else if (!catalog::belongs_to_cluster(object->object_kind) && !is_attachment(*object) &&
                 (relation == nullptr || !relation->sequence.is_identity)) {
        owned.push_back(address_of(*object));
      }
    }
  }
  remove(command, owned, dependents_if(cascade));
}

}  // namespace

void run(const ast::DropRole& statement, Command& command) {
  // What one of the roles has granted to another does not keep it.
  const bool drops_together = changes::role_grant_options.apply();
  if (drops_together) require_right_to_create_roles(command, "drop");
  std::vector<Oid> isolated;
  for (const ast::RoleName& name : statement.roles) {
    if (name.form != ast::RoleName::named)
      throw SqlError(SqlState::invalid_parameter_value, "cannot use special role specifier in DROP ROLE");
    const Object* role =
        find_target(command, {ast::ObjectType::role, {.name = name.name}}, LockMode::access_share, statement.if_exists)
            .object;
    if (role == nullptr) continue;
    isolated.push_back(role->oid);
    isolate_role(command, *role->as<Role>());
    if (!drops_together) erase_roles(command, isolated);
  }
  erase_roles(command, isolated);
}

void run(const ast::DisposeOwned& statement, Command& command) {
  const auto controlled = [&](const ast::RoleName& name) {
    const Oid role = command.role(name).oid;
    if (!catalog::has_privileges_of(command.catalog, command.catalog.role(), role))
      throw SqlError(SqlState::insufficient_privilege, "permission denied to {} objects",
                     statement.new_owner.form == ast::RoleName::absent ? "drop" : "reassign");
    return role;
  };
  std::vector<Oid> roles;
  for (const ast::RoleName& name : statement.roles) {
    roles.push_back(controlled(name));
    if (roles.back() < oid::first_user_object)
      throw SqlError(SqlState::dependent_objects_still_exist,
                     "the objects of role {} are required by the database system", command.role(name).name);
  }
  if (statement.new_owner.form == ast::RoleName::absent) return drop_owned(command, roles, statement.cascade);
  const Oid heir = controlled(statement.new_owner);
  for (const Oid role : roles) large_objects::reassign_owned(command, role, heir);
  for (const Object* object : objects_in_reach(command)) {
    const bool follows = object->object_kind == ObjectKind::type && is_attachment(*object);
    const ObjectKind kind = object->object_kind;
    const bool is_personal = kind == ObjectKind::default_privileges || kind == ObjectKind::user_mapping;
    if (follows || is_personal || std::ranges::count(roles, object->owner) == 0) continue;
    const bool has_own_rules = kind == ObjectKind::foreign_data_wrapper || kind == ObjectKind::foreign_server ||
                               kind == ObjectKind::event_trigger || kind == ObjectKind::publication;
    if (has_own_rules) {
      change_owner(command, *object, heir);
    } else {
      transfer(command, object->oid, heir);
    }
  }
}

}  // namespace pgwisp::ddl
