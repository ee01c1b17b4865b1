#include "catalog/privileges.h"

#include "catalog/objects/foreign_data.h"
#include "sql/system/acl_item.h"
#include "sql/system/information_schema/standard_terms.h"
#include "sql/system/table_groups.h"

/// The views of information_schema that list what was granted, by or to the current user's roles.
namespace pgwisp::system_tables {
namespace {

using catalog::Acl;
using catalog::AclItem;
using catalog::Privileges;
using catalog::Relation;
using catalog::UserType;

/// The views named role_*_grants leave out what the user has only through PUBLIC.
enum class Public : bool { left_out, shown };

Acl acl_of(const catalog::Object& object) { return object.acl ? *object.acl : catalog::default_acl(object); }

/// For each of the `wanted` privileges in the list, sets who granted it to whom, and calls `add` with its name.
void for_each_grant(SystemRows& rows, const Acl& acl, Oid owner, Privileges wanted, Public to_public, auto add) {
  const catalog::Transaction& catalog = rows.catalog();
  const auto is_enabled = [&](Oid role) { return catalog::has_privileges_of(catalog, catalog.role(), role); };
  for (const AclItem& item : acl) {
    const bool is_public = item.grantee == catalog::public_role;
    if (!is_enabled(item.grantor) && (is_public ? to_public == Public::left_out : !is_enabled(item.grantee))) continue;
    const bool to_owner = !is_public && catalog::has_privileges_of(catalog, item.grantee, owner);
    for (std::size_t bit = 0; bit < std::size(privilege_names); ++bit) {
      if (((item.privileges & wanted) >> bit & 1) == 0) continue;
      rows.set({{"grantor", rows.role_name(item.grantor)},
                {"grantee", is_public ? "PUBLIC" : rows.role_name(item.grantee)},
                {"privilege_type", privilege_names[bit]},
                {"is_grantable", yes_or_no(to_owner || (item.grant_options >> bit & 1) != 0)}});
      add(privilege_names[bit]);
    }
  }
}

template <Public ToPublic>
void on_tables(SystemRows& rows) {
  for (const Relation* table : rows.user_relations({}, "table_name")) {
    if (!is_table_or_view(*table)) continue;
    // The standard has no MAINTAIN.
    const Privileges all = catalog::all_privileges(*table) & ~catalog::privilege::maintain;
    for_each_grant(rows, acl_of(*table), table->owner, all, ToPublic, [&](std::string_view privilege) {
      set_name(rows, "table", *table);
      rows.add({{"with_hierarchy", yes_or_no(privilege == "SELECT")}});
    });
  }
}

/// The grants on the table, and then those on the column that do not repeat them.
Acl column_acl(const Relation& table, const catalog::Column& column) {
  const Acl on_table = acl_of(table);
  Acl acl = on_table;
  for (AclItem item : column.acl.value_or(Acl())) {
    for (const AclItem& wider : on_table) {
      if (wider.grantee == item.grantee && wider.grantor == item.grantor)
        item.privileges &= ~wider.privileges | (wider.grant_options ^ item.grant_options);
    }
    acl.push_back(item);
  }
  return acl;
}

template <Public ToPublic>
void on_columns(SystemRows& rows) {
  using namespace catalog::privilege;
  constexpr Privileges by_column = select | insert | update | references;
  for (const Relation* table : rows.user_relations({}, "table_name")) {
    if (!is_table_or_view(*table)) continue;
    for (const catalog::Column& column : table->columns) {
      if (column.dropped) continue;
      for_each_grant(rows, column_acl(*table, column), table->owner, by_column, ToPublic, [&](std::string_view) {
        set_name(rows, "table", *table);
        rows.add({{"column_name", column.name}});
      });
    }
  }
}

template <Public ToPublic>
void on_routines(SystemRows& rows) {
  for (const auto* routine : rows.objects<catalog::Routine>({}, "routine_name")) {
    const Oid schema = rows.catalog().schema_of(*routine);
    if (schema == oid::none) continue;
    for_each_grant(rows, acl_of(*routine), routine->owner, catalog::privilege::execute, ToPublic,
                   [&](std::string_view) {
                     set_name(rows, "specific", schema, specific_name(*routine));
                     set_name(rows, "routine", schema, routine->name);
                     rows.add({});
                   });
  }
}

template <Public ToPublic>
void usage(SystemRows& rows) {
  const auto add = [&](const catalog::Object& object, const Acl& acl, std::string_view kind) {
    for_each_grant(rows, acl, object.owner, catalog::privilege::usage, ToPublic, [&](std::string_view) {
      rows.add({{"object_catalog", rows.catalog().database().name},
                {"object_schema", object.schema != oid::none ? rows.schema_name(object) : ""},
                {"object_name", object.name},
                {"object_type", kind}});
    });
  };
  for (const auto* collation : rows.objects<catalog::CollationDefinition>()) {
    add(*collation, {{catalog::public_role, collation->owner, catalog::privilege::usage}}, "COLLATION");
  }
  for (const UserType* type : rows.objects<UserType>()) {
    if (type->type.kind == TypeKind::domain) add(*type, acl_of(*type), "DOMAIN");
  }
  for (const auto* wrapper : rows.objects<catalog::ForeignDataWrapper>())
    add(*wrapper, acl_of(*wrapper), "FOREIGN DATA WRAPPER");
  for (const auto* server : rows.objects<catalog::ForeignServer>()) add(*server, acl_of(*server), "FOREIGN SERVER");
  for (const Relation* relation : rows.user_relations()) {
    // As in PostgreSQL, a sequence is listed only once something has been granted on it.
    if (relation->kind == catalog::RelationKind::sequence && relation->acl) add(*relation, *relation->acl, "SEQUENCE");
  }
}

template <Public ToPublic>
void on_composite_types(SystemRows& rows) {
  for (const UserType* type : rows.objects<UserType>()) {
    if (type->type.kind != TypeKind::composite) continue;
    for_each_grant(rows, acl_of(*type), type->owner, catalog::privilege::usage, ToPublic, [&](std::string_view) {
      set_name(rows, "udt", *type);
      rows.add({{"privilege_type", "TYPE USAGE"}});
    });
  }
}

template <bool OnlyGrantable>
void applicable_roles(SystemRows& rows) {
  const catalog::Transaction& catalog = rows.catalog();
  for (const auto* member : rows.objects<catalog::Role>()) {
    if (!catalog::has_privileges_of(catalog, catalog.role(), member->oid)) continue;
    const auto add = [&](Oid role, bool is_grantable) {
      if (OnlyGrantable && !is_grantable) return;
      rows.add(
          {{"grantee", member->name}, {"role_name", rows.role_name(role)}, {"is_grantable", yes_or_no(is_grantable)}});
    };
    if (member->oid == catalog.database().owner) add(catalog::database_owner_role, false);
    for (const catalog::Role::Membership& membership : member->member_of) add(membership.role, membership.admin_option);
  }
}

constexpr SystemTable privilege_views[] = {
    {13416, "table_privileges", 13418, 13417,
     "grantor sql_identifier, grantee sql_identifier, table_catalog sql_identifier, table_schema sql_identifier, "
     "*table_name sql_identifier, privilege_type character_data, is_grantable yes_or_no, with_hierarchy yes_or_no",
     on_tables<Public::shown>, 300},
    {13421, "role_table_grants", 13423, 13422,
     "grantor sql_identifier, grantee sql_identifier, table_catalog sql_identifier, table_schema sql_identifier, "
     "*table_name sql_identifier, privilege_type character_data, is_grantable yes_or_no, with_hierarchy yes_or_no",
     on_tables<Public::left_out>, 300},
    {13285, "column_privileges", 13287, 13286,
     "grantor sql_identifier, grantee sql_identifier, table_catalog sql_identifier, table_schema sql_identifier, "
     "*table_name sql_identifier, column_name sql_identifier, privilege_type character_data, is_grantable yes_or_no",
     on_columns<Public::shown>, 1000},
    {13344, "role_column_grants", 13346, 13345,
     "grantor sql_identifier, grantee sql_identifier, table_catalog sql_identifier, table_schema sql_identifier, "
     "*table_name sql_identifier, column_name sql_identifier, privilege_type character_data, is_grantable yes_or_no",
     on_columns<Public::left_out>, 1000},
    {13353, "routine_privileges", 13355, 13354,
     "grantor sql_identifier, grantee sql_identifier, specific_catalog sql_identifier, "
     "specific_schema sql_identifier, specific_name sql_identifier, routine_catalog sql_identifier, "
     "routine_schema sql_identifier, *routine_name sql_identifier, privilege_type character_data, "
     "is_grantable yes_or_no",
     on_routines<Public::shown>, 5000},
    {13358, "role_routine_grants", 13360, 13359,
     "grantor sql_identifier, grantee sql_identifier, specific_catalog sql_identifier, "
     "specific_schema sql_identifier, specific_name sql_identifier, routine_catalog sql_identifier, "
     "routine_schema sql_identifier, *routine_name sql_identifier, privilege_type character_data, "
     "is_grantable yes_or_no",
     on_routines<Public::left_out>, 5000},
    {13454, "usage_privileges", 13456, 13455,
     "grantor sql_identifier, grantee sql_identifier, object_catalog sql_identifier, object_schema sql_identifier, "
     "object_name sql_identifier, object_type character_data, privilege_type character_data, is_grantable yes_or_no",
     usage<Public::shown>, 50},
    {13459, "role_usage_grants", 13461, 13460,
     "grantor sql_identifier, grantee sql_identifier, object_catalog sql_identifier, object_schema sql_identifier, "
     "object_name sql_identifier, object_type character_data, privilege_type character_data, is_grantable yes_or_no",
     usage<Public::left_out>, 50},
    {13445, "udt_privileges", 13447, 13446,
     "grantor sql_identifier, grantee sql_identifier, udt_catalog sql_identifier, udt_schema sql_identifier, "
     "udt_name sql_identifier, privilege_type character_data, is_grantable yes_or_no",
     on_composite_types<Public::shown>, 300},
    {13236, "applicable_roles", 13238, 13237,
     "grantee sql_identifier, role_name sql_identifier, is_grantable yes_or_no", applicable_roles<false>, 5},
    {13450, "role_udt_grants", 13452, 13451,
     "grantor sql_identifier, grantee sql_identifier, udt_catalog sql_identifier, udt_schema sql_identifier, "
     "udt_name sql_identifier, privilege_type character_data, is_grantable yes_or_no",
     on_composite_types<Public::left_out>, 300},
    {13241, "administrable_role_authorizations", 13243, 13242,
     "grantee sql_identifier, role_name sql_identifier, is_grantable yes_or_no", applicable_roles<true>, 5},
};

}  // namespace

constinit const Group standard_privileges = privilege_views;

}  // namespace pgwisp::system_tables
