#include "catalog/built_in/bootstrap.h"

#include "base/pg_version.h"
#include "catalog/cluster/cluster.h"
#include "catalog/objects/routine.h"

namespace pgwisp::catalog {
namespace {

constexpr Oid monitor_role = 3373;
constexpr Oid first_membership = 10226;
constexpr Oid plpgsql_extension = 13559;

struct PredefinedRole {
  Oid oid;
  std::string_view name;
  Versions versions = {};
};

constexpr PredefinedRole predefined_roles[] = {
    {database_owner_role, "pg_database_owner"},
    {6181, "pg_read_all_data"},
    {6182, "pg_write_all_data"},
    {monitor_role, "pg_monitor"},
    {3374, "pg_read_all_settings"},
    {3375, "pg_read_all_stats"},
    {3377, "pg_stat_scan_tables"},
    {4569, "pg_read_server_files"},
    {4570, "pg_write_server_files"},
    {4571, "pg_execute_server_program"},
    {4200, "pg_signal_backend"},
    {4544, "pg_checkpoint"},
    {maintain_role, "pg_maintain", since(17)},
    {4550, "pg_use_reserved_connections", since(16)},
    {6304, "pg_create_subscription", since(16)},
    {6392, "pg_signal_autovacuum_worker", since(18)},
};

template <class T>
std::shared_ptr<T> make(Oid oid, std::string_view name, std::string_view comment = {}) {
  auto object = std::make_shared<T>();
  object->oid = oid;
  object->name = name;
  object->comment = comment;
  return object;
}

void add_roles(const ClusterOptions& options, Catalog& objects) {
  auto user = make<Role>(bootstrap_superuser, options.user);
  user->superuser = user->create_role = user->create_database = true;
  user->can_login = user->replication = user->bypass_row_security = true;
  user->password = options.password_verifier;
  objects.put(std::move(user));
  for (const auto& [oid, name, versions] : predefined_roles) {
    if (!versions.apply()) continue;
    auto role = make<Role>(oid, name);
    if (oid == monitor_role) {
      Oid grant = first_membership;
      for (const Oid group : {3374U, 3375U, 3377U})
        role->member_of.push_back({.role = group, .grantor = bootstrap_superuser, .oid = grant++});
    }
    objects.put(std::move(role));
  }
}

void add_languages(Catalog& objects) {
  const auto add = [&](Language language, std::string_view comment, bool is_trusted) {
    auto definition = make<LanguageDefinition>(static_cast<Oid>(language), language_name(language), comment);
    definition->is_trusted = is_trusted;
    objects.put(std::move(definition));
  };
  add(Language::internal, "built-in functions", false);
  add(Language::c, "dynamically-loaded C functions", false);
  add(Language::sql, "SQL-language functions", true);
  add(Language::plpgsql, "PL/pgSQL procedural language", true);
}

void add_databases(const ClusterOptions& options, Catalog& objects) {
  using namespace privilege;
  const auto add = [&](Oid oid, std::string_view name, std::string_view comment, bool is_template) {
    auto database = make<DatabaseDefinition>(oid, name, comment);
    database->collate = database->ctype = options.locale;
    database->is_template = is_template;
    database->allow_connections = name != "template0";
    if (is_template) {
      database->acl = Acl{{public_role, bootstrap_superuser, connect},
                          {bootstrap_superuser, bootstrap_superuser, create | temporary | connect}};
    }
    objects.put(std::move(database));
  };
  add(1, "template1", "default template for new databases", true);
  add(4, "template0", "unmodifiable empty database", true);
  add(5, "postgres", "default administrative connection database", false);
  if (objects.find<DatabaseDefinition>(oid::none, options.database) == nullptr)
    add(oid::first_user_object, options.database, {}, false);
}

}  // namespace

std::shared_ptr<const Catalog> first_cluster_objects(const ClusterOptions& options) {
  auto objects = std::make_shared<Catalog>();
  add_roles(options, *objects);
  add_databases(options, *objects);
  objects->put(make<Tablespace>(default_tablespace, "pg_default"));
  objects->put(make<Tablespace>(global_tablespace, "pg_global"));
  return objects;
}

std::shared_ptr<const Catalog> first_database_objects() {
  auto objects = std::make_shared<Catalog>();
  const auto add_open_schema = [&](Oid oid, std::string_view name, Oid owner, std::string_view comment) {
    auto schema = make<Schema>(oid, name, comment);
    schema->owner = owner;
    schema->acl = Acl{{owner, owner, privilege::usage | privilege::create}, {public_role, owner, privilege::usage}};
    objects->put(std::move(schema));
  };
  add_open_schema(system_schema, "pg_catalog", bootstrap_superuser, "system catalog schema");
  add_open_schema(public_schema, "public", database_owner_role, "standard public schema");
  add_open_schema(information_schema, "information_schema", bootstrap_superuser, {});
  objects->put(make<Schema>(toast_schema, "pg_toast", "reserved schema for TOAST tables"));

  auto plpgsql = make<Extension>(plpgsql_extension, "plpgsql", "PL/pgSQL procedural language");
  plpgsql->member_schema = system_schema;
  plpgsql->version = "1.0";
  plpgsql->relocatable = false;
  objects->put(std::move(plpgsql));
  add_languages(*objects);
  return objects;
}

}  // namespace pgwisp::catalog
