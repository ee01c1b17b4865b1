#include <set>

#include "catalog/built_in/amendments.h"
#include "catalog/changes.h"
#include "catalog/cluster/cluster.h"
#include "catalog/kinds/kind.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"

/// `pg_shdepend`: what each database's objects, and the cluster's, need of roles.
namespace pgwisp::system_tables {
namespace {

/// Nothing is recorded of the built-in roles, which cannot be dropped.
void add_role_use(SystemRows& rows, Oid database, const catalog::Address& user, Oid role, char kind) {
  if (role < oid::first_user_object) return;
  rows.add({{"dbid", database},
            {"classid", user.object_class},
            {"objid", user.oid},
            {"objsubid", user.column},
            {"refclassid", catalog::ObjectClass::role},
            {"refobjid", role},
            {"deptype", kind}});
}

void add_role_uses(SystemRows& rows, Oid database, const catalog::Object& object) {
  const auto* amendment = object.as<catalog::Amendment>();
  const catalog::Address address = amendment != nullptr ? subject_of(*amendment) : address_of(object);
  const auto add = [&](Oid role, char kind, int column) {
    add_role_use(rows, database, {address.object_class, address.oid, column}, role, kind);
  };
  const auto add_acl = [&](const std::optional<catalog::Acl>& acl, int column) {
    std::set<Oid> roles;
    for (const catalog::AclItem& item : acl.value_or(catalog::Acl())) roles.insert({item.grantee, item.grantor});
    roles.erase(object.owner);
    for (const Oid role : roles) add(role, 'a', column);
  };
  // These have an owner only from what they belong to.
  const auto* type = object.as<catalog::UserType>();
  const auto* relation = object.as<catalog::Relation>();
  const bool is_follower =
      type != nullptr
          ? type->type.is_array() || (type->relation && type->relation->kind != catalog::RelationKind::composite_type)
          : relation != nullptr && (relation->is_index() || relation->kind == catalog::RelationKind::composite_type);
  if (!is_follower) add(object.owner, 'o', 0);
  add_acl(object.acl, 0);
  if (relation == nullptr) return;
  for (const int column : relation->columns_with_acls()) add_acl(relation->column_acl(column), column);
  for (const catalog::Policy& policy : relation->policies) {
    for (const Oid role : policy.roles)
      add_role_use(rows, database, {catalog::ObjectClass::policy, policy.oid}, role, 'r');
  }
}

void add_role_uses(SystemRows& rows, Oid database, const catalog::Catalog& stored) {
  for (const catalog::ObjectKind kind : catalog::object_kinds) {
    if (!catalog::kind_of(kind).has_owner) continue;
    for (const catalog::Object* object : stored.all(kind)) add_role_uses(rows, database, *object);
  }
}

void add_grantors(SystemRows& rows) {
  constexpr catalog::ObjectClass memberships{1261};
  for (const auto* member : rows.catalog().cluster_objects().all<catalog::Role>()) {
    for (const catalog::Role::Membership& grant : member->member_of)
      add_role_use(rows, oid::none, {memberships, grant.oid}, grant.grantor, 'a');
  }
}

void pg_shdepend(SystemRows& rows) {
  const catalog::Transaction& catalog = rows.catalog();
  add_role_uses(rows, oid::none, catalog.cluster_objects());
  if (changes::role_grant_options.apply()) add_grantors(rows);
  add_role_uses(rows, catalog.database().oid, catalog.objects());
  for (const auto& [database, stored] : catalog.cluster().database_catalogs()) {
    if (database != catalog.database().oid) add_role_uses(rows, database, *stored);
  }
}

constexpr SystemTable role_dependency_tables[] = {
    {1214, "pg_shdepend", 10060, 10059,
     "dbid oid, classid oid, objid oid, objsubid int4, refclassid oid, refobjid oid, deptype char", pg_shdepend, 50},
};

}  // namespace

constinit const Group role_dependencies = role_dependency_tables;

}  // namespace pgwisp::system_tables
