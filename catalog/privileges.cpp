#include "catalog/privileges.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "catalog/built_in/amendments.h"
#include "catalog/changes.h"
#include "catalog/kinds/kind.h"
#include "catalog/transaction.h"

namespace pgwisp::catalog {
namespace {

constexpr Oid read_all_data_role = 6181;
constexpr Oid write_all_data_role = 6182;
constexpr Privileges write_privileges = privilege::insert | privilege::update | privilege::delete_rows;

enum class Path : std::uint8_t { any, inherited, settable };

bool follows(const Role::Membership& membership, Path path) {
  return path == Path::any || (path == Path::inherited ? membership.inherit_option : membership.set_option);
}

/// The role itself, and every role that it reaches through memberships, the nearest first.
std::vector<Oid> roles_reached(const Catalog& roles, Oid database_owner, Oid member, Path path) {
  const bool goes_by_grant = changes::role_grant_options.apply();
  std::vector<Oid> reached{member};
  const auto reach = [&](Oid role) {
    if (std::ranges::count(reached, role) == 0) reached.push_back(role);
  };
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const auto* role = roles.find<Role>(reached[next]);
    if (role == nullptr || (!goes_by_grant && path == Path::inherited && !role->inherit)) continue;
    for (const Role::Membership& membership : role->member_of) {
      if (!goes_by_grant || follows(membership, path)) reach(membership.role);
    }
    if (role->oid == database_owner) reach(database_owner_role);
  }
  return reached;
}

std::vector<Oid> roles_reached(const Transaction& catalog, Oid member, Path path) {
  return roles_reached(catalog.cluster_objects(), catalog.database().owner, member, path);
}

bool reaches_role(const Transaction& catalog, Oid member, Oid role, Path path) {
  return member == role || is_superuser(catalog, member) ||
         std::ranges::count(roles_reached(catalog, member, path), role) != 0;
}

Oid first_admin(const Transaction& catalog, Oid member, Oid role, Path path) {
  const auto administers = [&](const Role::Membership& one) { return one.role == role && one.admin_option; };
  for (const Oid reached : roles_reached(catalog, member, path)) {
    const auto* holder = catalog.cluster_objects().find<Role>(reached);
    if (holder != nullptr && std::ranges::any_of(holder->member_of, administers)) return reached;
  }
  return oid::none;
}

Privileges granted(const Acl& acl, const std::vector<Oid>& roles, Privileges AclItem::* which) {
  Privileges held = 0;
  for (const AclItem& item : acl) {
    if (item.grantee == public_role || std::ranges::count(roles, item.grantee) != 0) held |= item.*which;
  }
  return held;
}

Privileges held_through_predefined_roles(const std::vector<Oid>& roles, const Object& object) {
  const bool reads = std::ranges::count(roles, read_all_data_role) != 0;
  const bool writes = std::ranges::count(roles, write_all_data_role) != 0;
  if (object.object_kind == ObjectKind::schema) return reads || writes ? privilege::usage : 0;
  if (object.object_kind != ObjectKind::relation) return 0;
  const bool maintains = std::ranges::count(roles, maintain_role) != 0;
  return (reads ? privilege::select : 0) | (writes && !object.is_system() ? write_privileges : 0) |
         (maintains ? privilege::maintain : 0);
}

}  // namespace

Privileges known_privileges() {
  constexpr Privileges older = privilege::maintain - 1;
  return changes::maintain_privilege.apply() ? older | privilege::maintain : older;
}

Privileges all_privileges(const Object& object) {
  const Kind& kind = kind_of(object.object_kind);
  return (kind.privileges_of != nullptr ? kind.privileges_of(object) : kind.privileges) & known_privileges();
}

Acl default_acl(const Object& object) {
  Acl acl;
  const Privileges for_all = kind_of(object.object_kind).public_privileges;
  if (for_all != 0) acl.push_back({public_role, object.owner, for_all});
  acl.push_back({object.owner, object.owner, all_privileges(object)});
  if (object.oid != oid::none && object.is_system() && object.object_kind == ObjectKind::relation)
    acl.push_back({public_role, object.owner, privilege::select});
  return acl;
}

bool is_superuser(const Transaction& catalog, Oid role) {
  const auto* found = catalog.cluster_objects().find<Role>(role);
  return found != nullptr && found->superuser;
}

bool is_member_of(const Transaction& catalog, Oid member, Oid role) {
  return reaches_role(catalog, member, role, Path::any);
}

bool may_become(const Transaction& catalog, Oid member, Oid role) {
  return reaches_role(catalog, member, role, Path::settable);
}

bool has_privileges_of(const Transaction& catalog, Oid member, Oid role) {
  return reaches_role(catalog, member, role, Path::inherited);
}

bool is_admin_of(const Transaction& catalog, Oid member, Oid role) {
  return is_superuser(catalog, member) || first_admin(catalog, member, role, Path::any) != oid::none;
}

Oid nearest_admin(const Transaction& catalog, Oid member, Oid role) {
  return first_admin(catalog, member, role, Path::inherited);
}

Privileges held_privileges(const Transaction& catalog, Oid role, const Object& object) {
  if (is_superuser(catalog, role)) return all_privileges(object);
  if (const auto* schema = object.as<Schema>();
      schema != nullptr && schema->is_temporary && schema->oid == catalog.temporary_schema()) {
    const bool may_create = (held_privileges(catalog, role, catalog.database()) & privilege::temporary) != 0;
    return may_create ? all_privileges(object) : privilege::usage;
  }
  const std::vector<Oid> roles = roles_reached(catalog, role, Path::inherited);
  const Privileges held = held_through_predefined_roles(roles, object);
  const std::optional<Acl>& acl = acl_of(catalog, object);
  return held | granted(acl ? *acl : default_acl(object), roles, &AclItem::privileges);
}

Privileges held_grant_options(const Transaction& catalog, Oid role, const Object& object) {
  if (has_privileges_of(catalog, role, object.owner)) return all_privileges(object);
  const std::optional<Acl>& acl = acl_of(catalog, object);
  return acl ? granted(*acl, roles_reached(catalog, role, Path::inherited), &AclItem::grant_options) : 0;
}

Privileges held_column_privileges(const Transaction& catalog, Oid role, const Relation& relation, int column) {
  const Privileges held = held_privileges(catalog, role, relation);
  if (column == 0 || !relation.column_acl(column)) return held;
  return held |
         granted(*relation.column_acl(column), roles_reached(catalog, role, Path::inherited), &AclItem::privileges);
}

bool is_subject_to_policies(const Transaction& catalog, Oid role, const Relation& table) {
  if (!table.has_row_security) return false;
  const auto* found = catalog.cluster_objects().find<Role>(role);
  if (found != nullptr && (found->superuser || found->bypass_row_security)) return false;
  return table.forces_row_security || !has_privileges_of(catalog, role, table.owner);
}

bool may_connect(const Catalog& cluster_objects, const Role& role, const DatabaseDefinition& database) {
  if (role.superuser || !database.acl) return true;
  const std::vector<Oid> roles = roles_reached(cluster_objects, database.owner, role.oid, Path::inherited);
  return (granted(*database.acl, roles, &AclItem::privileges) & privilege::connect) != 0;
}

std::string parameter_acl_name(std::string_view setting) {
  std::string name = ascii::to_lower(setting);
  if (name == "sort_mem") return "work_mem";
  if (name == "vacuum_mem") return "maintenance_work_mem";
  return name;
}

bool may_change_parameter(const Transaction& catalog, Oid role, std::string_view setting, Privileges any_of) {
  if (is_superuser(catalog, role)) return true;
  const auto* granted_on = catalog.cluster_objects().find<ParameterAcl>(oid::none, parameter_acl_name(setting));
  return granted_on != nullptr && (held_privileges(catalog, role, *granted_on) & any_of) != 0;
}

void require_type_usage(const Transaction& catalog, Oid type) {
  const auto* used = type >= oid::first_user_object ? catalog.find<UserType>(type) : nullptr;
  if (used == nullptr) return;
  if (used->type.is_array()) return require_type_usage(catalog, used->type.element);
  require_privilege(catalog, catalog.role(), *used, privilege::usage);
}

void require_language_usage(const Transaction& catalog, std::string_view language) {
  const auto* found = catalog.objects().find<LanguageDefinition>(oid::none, language);
  if (found == nullptr || is_superuser(catalog, catalog.role())) return;
  require_privilege(catalog, catalog.role(), *found, found->is_trusted ? privilege::usage : Privileges{0});
}

void require_privilege(const Transaction& catalog, Oid role, const Object& object, Privileges any_of) {
  if ((held_privileges(catalog, role, object) & any_of) == 0)
    throw SqlError(SqlState::insufficient_privilege, "permission denied for {} {}", kind_name(object), object.name);
}

void require_ownership(const Transaction& catalog, const Object& object) {
  if (!has_privileges_of(catalog, catalog.role(), object.owner))
    throw SqlError(SqlState::insufficient_privilege, "must be owner of {} {}", kind_name(object), object.name);
}

}  // namespace pgwisp::catalog
