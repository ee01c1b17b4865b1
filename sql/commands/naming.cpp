#include "sql/commands/naming.h"

#include "catalog/cluster/connection.h"
#include "catalog/objects/generated_name.h"
#include "sql/commands/access/acl.h"
#include "sql/commands/ddl.h"
#include "types/registry.h"

namespace pgwisp::ddl {
namespace {

Oid temporary_schema(Command& command) {
  catalog::Transaction& catalog = command.catalog;
  if ((catalog::held_privileges(catalog, catalog.role(), catalog.database()) & catalog::privilege::temporary) == 0) {
    throw SqlError(SqlState::insufficient_privilege, "permission denied to create temporary tables in database \"{}\"",
                   catalog.database().name);
  }
  const bool is_first_use = !catalog.connection().has_temporary_objects;
  const Oid schema = catalog.make_temporary_schema();
  if (is_first_use) drop_temporary_objects(command.context);
  return schema;
}

bool is_taken(const catalog::Transaction& catalog, ObjectKind kind, Oid schema, std::string_view name) {
  if (kind != ObjectKind::type) return catalog.find(kind, schema, name) != nullptr;
  const Type* type = catalog.find_type({.schema = catalog.schema_name(schema), .name = name});
  return type != nullptr && (!type->is_array() || registry::find_type(type->oid) != nullptr);
}

bool has_row_type(RelationKind kind) {
  return kind != RelationKind::index && kind != RelationKind::partitioned_index && kind != RelationKind::sequence;
}

}  // namespace

bool is_temporary_schema(const Command& command, Oid schema) {
  return command.catalog.get<catalog::Schema>(schema).is_temporary;
}

Oid creation_schema(Command& command, const syntax::QualifiedName& name) {
  catalog::Transaction& catalog = command.catalog;
  if (name.schema.empty() ? catalog.creates_temporary_objects() : name.schema == "pg_temp")
    return temporary_schema(command);
  if (name.schema.empty() && catalog.explicit_search_path().empty())
    throw SqlError(SqlState::invalid_schema_name, "no schema has been selected to create in").at(name.location);
  const catalog::Schema& schema = name.schema.empty()
                                      ? catalog.get<catalog::Schema>(catalog.explicit_search_path().front())
                                      : catalog.named_schema(name_of(name));
  catalog::require_privilege(catalog, catalog.role(), schema, catalog::privilege::create);
  return schema.oid;
}

Oid relation_schema(Command& command, const syntax::RelationName& name) {
  const bool is_temporary = name.persistence == syntax::RelationName::temporary;
  const Oid schema = is_temporary && name.schema.empty() ? temporary_schema(command) : creation_schema(command, name);
  const auto refuse = [&](std::string_view why) {
    return SqlError(SqlState::invalid_table_definition, "{}", why).at(name.location);
  };
  if (command.enclosing_schema != oid::none && schema != command.enclosing_schema) {
    if (is_temporary) throw refuse("cannot create temporary relation in non-temporary schema");
    throw SqlError(SqlState::invalid_schema_definition, "an element of CREATE SCHEMA names another schema, \"{}\"",
                   name.schema);
  }
  if (is_temporary_schema(command, schema)) {
    command.context.require_unrestricted("create temporary table");
    if (schema != command.catalog.temporary_schema())
      throw refuse("cannot create relations in temporary schemas of other sessions");
    if (name.persistence == syntax::RelationName::unlogged)
      throw refuse("only temporary relations may be created in temporary schemas");
  } else if (is_temporary) {
    throw refuse("cannot create temporary relation in non-temporary schema");
  }
  if (schema == catalog::system_schema || schema == catalog::toast_schema) {
    throw SqlError(SqlState::insufficient_privilege, "permission denied to create \"{}.{}\"",
                   command.catalog.schema_name(schema), name.name);
  }
  return schema;
}

std::shared_ptr<Relation> make_relation(Command& command, RelationKind kind, Oid schema, std::string_view name,
                                        bool unlogged) {
  std::shared_ptr<Relation> relation = command.make<Relation>(schema, name);
  relation->kind = kind;
  if (unlogged) relation->persistence = catalog::Persistence::unlogged;
  if (is_temporary_schema(command, schema)) relation->persistence = catalog::Persistence::temporary;
  if (has_row_type(kind)) relation->row_type = command.catalog.new_oid();
  if (!relation->is_table() && kind != RelationKind::materialized_view) relation->replica_identity = 'n';
  if (relation->is_index() || kind == RelationKind::composite_type) return relation;
  apply_default_privileges(command, *relation);
  // The catalog is published before the rows are, so readers must wait for both.
  command.catalog.lock_relation(relation->oid, LockMode::access_exclusive);
  return relation;
}

bool claim_name(Command& command, ObjectKind kind, Oid schema, std::string_view name, bool if_not_exists) {
  // Reserving a name that is in use would make IF NOT EXISTS wait for no reason.
  if (!is_taken(command.catalog, kind, schema, name)) command.catalog.reserve_name(kind, schema, name);
  if (!is_taken(command.catalog, kind, schema, name)) return true;
  const catalog::Kind& row = catalog::kind_of(kind);
  command.skip_or_raise(if_not_exists, {row.duplicate, "{} \"{}\" already exists", row.noun, name});
  return false;
}

bool claim_relation_name(Command& command, RelationKind kind, Oid schema, std::string_view name, bool if_not_exists) {
  if (!claim_name(command, ObjectKind::relation, schema, name, if_not_exists)) return false;
  return !has_row_type(kind) || claim_name(command, ObjectKind::type, schema, name);
}

std::string choose_name(Command& command, Among among, Oid schema, std::string_view first, std::string_view second,
                        std::string_view label, const Relation* draft) {
  const catalog::Transaction& catalog = command.catalog;
  for (int attempt = 0;; ++attempt) {
    std::string name =
        catalog::join_name(first, second, attempt == 0 ? std::string(label) : fmt::format("{}{}", label, attempt));
    if (among != Among::relations && !catalog.objects().constraint_holders(schema, name).empty()) continue;
    if (draft != nullptr && draft->find_constraint(name) != nullptr) continue;
    if (among == Among::constraints) return name;
    if (is_taken(catalog, ObjectKind::relation, schema, name)) continue;
    command.catalog.reserve_name(ObjectKind::relation, schema, name);
    if (!is_taken(catalog, ObjectKind::relation, schema, name)) return name;
  }
}

}  // namespace pgwisp::ddl
