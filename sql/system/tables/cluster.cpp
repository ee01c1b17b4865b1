#include <algorithm>
#include <set>

#include "catalog/cluster/cluster.h"
#include "catalog/kinds/dependencies.h"
#include "conversion/encoding.h"
#include "sql/system/system_rows.h"
#include "sql/system/table_groups.h"

#include "catalog/objects/event_trigger.h"
#include "sql/commands/events/changes.h"

/// The tables and views of what all databases share: roles, databases, tablespaces and privileges on settings.
namespace pgwisp::system_tables {
namespace {

using catalog::DatabaseDefinition;
using catalog::Role;

constexpr std::string_view hidden_password = "********";

/// What ALTER ROLE has set for every database.
Cell settings_of(const Role& role) {
  const auto found = std::ranges::find(role.settings, oid::none, &Role::Settings::database);
  return found != role.settings.end() ? Cell(found->values) : Cell::null();
}

void add_role(SystemRows& rows, const Role& role) {
  rows.add({{"oid", role.oid},
            {"rolname", role.name},
            {"rolsuper", role.superuser},
            {"rolinherit", role.inherit},
            {"rolcreaterole", role.create_role},
            {"rolcreatedb", role.create_database},
            {"rolcanlogin", role.can_login},
            {"rolreplication", role.replication},
            {"rolbypassrls", role.bypass_row_security},
            {"rolconnlimit", role.connection_limit},
            {"rolvaliduntil", role.valid_until}});
}

void pg_authid(SystemRows& rows) {
  for (const Role* role : rows.objects<Role>("oid")) {
    rows.set({{"rolpassword", Cell::unless_empty(role->password)}});
    add_role(rows, *role);
  }
}

void pg_roles(SystemRows& rows) {
  for (const Role* role : rows.objects<Role>("oid")) {
    rows.set({{"rolpassword", hidden_password}, {"rolconfig", settings_of(*role)}});
    add_role(rows, *role);
  }
}

void add_users(SystemRows& rows, bool shows_passwords) {
  for (const Role* role : rows.objects<Role>()) {
    if (!role->can_login) continue;
    rows.add({{"usename", role->name},
              {"usesysid", role->oid},
              {"usecreatedb", role->create_database},
              {"usesuper", role->superuser},
              {"userepl", role->replication},
              {"usebypassrls", role->bypass_row_security},
              {"passwd", shows_passwords ? Cell::unless_empty(role->password) : hidden_password},
              {"valuntil", role->valid_until},
              {"useconfig", settings_of(*role)}});
  }
}

void pg_shadow(SystemRows& rows) { add_users(rows, true); }
void pg_user(SystemRows& rows) { add_users(rows, false); }

void pg_group(SystemRows& rows) {
  const std::vector<const Role*> roles = rows.objects<Role>();
  for (const Role* group : roles) {
    if (group->can_login) continue;
    std::vector<Oid> members;
    for (const Role* role : roles) {
      members.insert(members.end(), std::ranges::count(role->member_of, group->oid, &Role::Membership::role),
                     role->oid);
    }
    rows.add({{"groname", group->name}, {"grosysid", group->oid}, {"grolist", members}});
  }
}

void pg_auth_members(SystemRows& rows) {
  for (const Role* member : rows.objects<Role>("member")) {
    for (const Role::Membership& grant : member->member_of) {
      rows.add({{"oid", grant.oid},
                {"roleid", grant.role},
                {"member", member->oid},
                {"grantor", grant.grantor},
                {"admin_option", grant.admin_option},
                {"inherit_option", grant.inherit_option},
                {"set_option", grant.set_option}});
    }
  }
}

bool has_login_trigger(const catalog::Catalog& objects) {
  return objects.may_have(catalog::ObjectKind::event_trigger) &&
         std::ranges::any_of(objects.all<catalog::EventTrigger>(), [](const catalog::EventTrigger* trigger) {
           return trigger->event == catalog::DdlEvent::login && trigger->firing != catalog::Firing::disabled;
         });
}

std::set<Oid> databases_with_login_triggers(const catalog::Transaction& catalog) {
  std::set<Oid> databases;
  if (!changes::login_events.apply()) return databases;
  for (const auto& [oid, committed] : catalog.cluster().database_catalogs()) {
    if (has_login_trigger(oid == catalog.database().oid ? catalog.objects() : *committed)) databases.insert(oid);
  }
  return databases;
}

void pg_database(SystemRows& rows) {
  const std::set<Oid> watched = databases_with_login_triggers(rows.catalog());
  for (const auto* database : rows.objects<DatabaseDefinition>("oid", "datname")) {
    const bool has_locale = database->provider != catalog::CollationDefinition::Provider::libc;
    rows.add(
        {{"oid", database->oid},
         {"datname", database->name},
         {"datdba", database->owner},
         {"encoding", Encoding::utf8().id()},
         {"datlocprovider", database->provider},
         {"datistemplate", database->is_template},
         {"datallowconn", database->allow_connections},
         {"dathasloginevt", watched.contains(database->oid)},
         {"datconnlimit", database->connection_limit},
         {"dattablespace", default_tablespace},
         {"datcollate", database->collate},
         {"datctype", database->ctype},
         {"daticulocale", Cell::when(has_locale, database->locale)},
         {"datlocale", Cell::when(has_locale, database->locale)},
         {"daticurules", database->icu_rules},
         {"datcollversion", Cell::when(database->provider == catalog::CollationDefinition::Provider::builtin, "1")},
         {"datacl", database->acl}});
  }
}

void pg_db_role_setting(SystemRows& rows) {
  for (const auto* database : rows.objects<DatabaseDefinition>()) {
    if (!database->settings.empty()) rows.add({{"setdatabase", database->oid}, {"setconfig", database->settings}});
  }
  for (const Role* role : rows.objects<Role>()) {
    for (const auto& [database, values] : role->settings) {
      if (!values.empty()) rows.add({{"setdatabase", database}, {"setrole", role->oid}, {"setconfig", values}});
    }
  }
}

void pg_shdescription(SystemRows& rows) {
  for (const auto kind : {catalog::ObjectKind::database, catalog::ObjectKind::role, catalog::ObjectKind::tablespace}) {
    for (const catalog::Object* object : rows.catalog().cluster_objects().all(kind)) {
      if (object->comment.empty()) continue;
      rows.add({{"objoid", object->oid}, {"classoid", catalog::class_of(kind)}, {"description", object->comment}});
    }
  }
}

void pg_tablespace(SystemRows& rows) {
  for (const auto* space : rows.objects<catalog::Tablespace>())
    rows.add({{"oid", space->oid}, {"spcname", space->name}, {"spcowner", space->owner}, {"spcacl", space->acl}});
}

void pg_parameter_acl(SystemRows& rows) {
  for (const auto* entry : rows.objects<catalog::ParameterAcl>())
    rows.add({{"oid", entry->oid}, {"parname", entry->name}, {"paracl", entry->acl}});
}

constexpr SystemTable cluster_tables[] = {
    {1260, "pg_authid", 2842, 10057,
     "*oid oid, rolname name, rolsuper bool, rolinherit bool, rolcreaterole bool, rolcreatedb bool, "
     "rolcanlogin bool, rolreplication bool, rolbypassrls bool, rolconnlimit int4, rolpassword text?, "
     "rolvaliduntil timestamptz?",
     pg_authid, 15},
    {12000, "pg_roles", 12002, 12001,
     "rolname name, rolsuper bool, rolinherit bool, rolcreaterole bool, rolcreatedb bool, rolcanlogin bool, "
     "rolreplication bool, rolconnlimit int4, rolpassword text, rolvaliduntil timestamptz, rolbypassrls bool, "
     "rolconfig _text, *oid oid",
     pg_roles, 15},
    {12005, "pg_shadow", 12007, 12006,
     "usename name, usesysid oid, usecreatedb bool, usesuper bool, userepl bool, usebypassrls bool, passwd text, "
     "valuntil timestamptz, useconfig _text",
     pg_shadow, 2},
    {12014, "pg_user", 12016, 12015,
     "usename name, usesysid oid, usecreatedb bool, usesuper bool, userepl bool, usebypassrls bool, passwd text, "
     "valuntil timestamptz, useconfig _text",
     pg_user, 2},
    {12010, "pg_group", 12012, 12011, "groname name, grosysid oid, grolist _oid", pg_group, 12},
    {1261, "pg_auth_members", 2843, 10058,
     "oid oid since 16, roleid oid, *member oid, grantor oid, admin_option bool, inherit_option bool since 16, "
     "set_option bool since 16",
     pg_auth_members, 5},
    {1262, "pg_database", 1248, 10052,
     "*oid oid, *datname name, datdba oid, encoding int4, datlocprovider char, datistemplate bool, "
     "datallowconn bool, dathasloginevt bool since 17, datconnlimit int4, datfrozenxid xid, datminmxid xid, "
     "dattablespace oid, datcollate text, datctype text, daticulocale text? until 16, datlocale text? since 17, "
     "daticurules text? since 16, datcollversion text?, datacl _aclitem?",
     pg_database, 5},
    {2964, "pg_db_role_setting", 10054, 10053, "setdatabase oid, setrole oid, setconfig _text?", pg_db_role_setting},
    {2396, "pg_shdescription", 10062, 10061, "objoid oid, classoid oid, description text", pg_shdescription, 3},
    {1213, "pg_tablespace", 10056, 10055, "oid oid, spcname name, spcowner oid, spcacl _aclitem?, spcoptions _text?",
     pg_tablespace, 2},
    {6243, "pg_parameter_acl", 10097, 10096, "oid oid, parname text, paracl _aclitem?", pg_parameter_acl},
};

}  // namespace

constinit const Group cluster = cluster_tables;

}  // namespace pgwisp::system_tables
