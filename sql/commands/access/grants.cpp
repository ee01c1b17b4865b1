#include <map>

#include "base/ascii.h"
#include "catalog/built_in/amendments.h"
#include "catalog/built_in/registry_objects.h"
#include "catalog/built_in/system_objects.h"
#include "catalog/changes.h"
#include "sql/commands/access/acl.h"
#include "sql/commands/access/changes.h"
#include "sql/commands/definitions/changes.h"
#include "sql/commands/large_objects/definitions.h"
#include "sql/commands/objects/built_ins.h"
#include "sql/commands/objects/lookup.h"
#include "sql/commands/statements.h"
#include "sql/commands/tables/columns.h"
#include "sql/context/settings/settings.h"

namespace pgwisp::ddl {
namespace {

using ast::ObjectType;
using catalog::Privileges;
namespace privilege = catalog::privilege;

constexpr Privileges column_privileges =
    privilege::insert | privilege::select | privilege::update | privilege::references;

Privileges privilege_named(std::string_view name) {
  // In the order of their bits.
  static constexpr std::string_view names[] = {"insert",     "select",  "update",  "delete",       "truncate",
                                               "references", "trigger", "execute", "usage",        "create",
                                               "temporary",  "connect", "set",     "alter system", "maintain"};
  const auto* found = std::ranges::find(names, name == "temp" ? "temporary" : name);
  const auto bit = static_cast<Privileges>(1U << (found - std::begin(names)));
  if ((bit & catalog::known_privileges()) != 0) return bit;
  SqlError error(SqlState::syntax_error, "unrecognized privilege type \"{}\"", name);
  if (bit == privilege::maintain) error.hint("{}", changes::maintain_privilege.hint());
  throw error;
}

SqlError invalid_privilege(std::string_view name, std::string_view where) {
  return {SqlState::invalid_grant_operation, "invalid privilege type {} for {}", ascii::to_upper(name), where};
}

std::map<int, Privileges> named_column_privileges(const ast::Grant& statement, const Relation& relation,
                                                  Privileges whole) {
  std::map<int, Privileges> columns;
  for (const ast::Grant::Privilege& named : statement.privileges) {
    for (const std::string_view column : named.columns) {
      const Privileges bits = named.name.empty() ? column_privileges : privilege_named(named.name);
      if ((bits & ~column_privileges) != 0) throw invalid_privilege(named.name, "column");
      columns[is_system_column(relation, column) ? catalog::system_column_number(column)
                                                 : column_number(relation, column)] |= bits;
    }
  }
  // Revoking on a table revokes on its columns too.
  if (!statement.grants) {
    for (const int number : relation.columns_with_acls()) columns[number] |= whole & column_privileges;
  }
  return columns;
}

/// The owner for whoever acts as the owner, and else the role among the user's that has the grant options.
Oid choose_grantor(const Command& command, const Object& object, Privileges wanted) {
  const catalog::Transaction& catalog = command.catalog;
  if (catalog::has_privileges_of(catalog, catalog.role(), object.owner)) return object.owner;
  for (const catalog::AclItem& item : catalog::acl_of(catalog, object).value_or(catalog::Acl())) {
    if ((item.grant_options & wanted) != 0 && catalog::has_privileges_of(catalog, catalog.role(), item.grantee))
      return item.grantee;
  }
  return catalog.role();
}

/// Those of the privileges that the user may pass on, with a warning if some are missing.
Privileges grantable(const Command& command, const ast::Grant& statement, const Object& object, Privileges wanted,
                     Privileges options) {
  const Privileges allowed = wanted & options;
  if (allowed == wanted || (allowed != 0 && statement.privileges.empty())) return allowed;
  if (options == 0)
    catalog::require_privilege(command.catalog, command.catalog.role(), object, catalog::all_privileges(object));
  command.notify({statement.grants ? SqlState::warning_privilege_not_granted : SqlState::warning_privilege_not_revoked,
                  "{} privileges {} for \"{}\"", allowed == 0 ? "no" : "not all",
                  statement.grants ? "were granted" : "could be revoked", object.name},
                 Severity::warning);
  return allowed;
}

void grant_on_columns(const Command& command, const ast::Grant& statement, Relation& relation, Privileges whole) {
  const catalog::Transaction& catalog = command.catalog;
  for (const auto& [number, wanted] : named_column_privileges(statement, relation, whole)) {
    catalog::Acl acl = relation.column_acl(number).value_or(catalog::Acl());
    Privileges options = catalog::held_grant_options(catalog, catalog.role(), relation);
    for (const catalog::AclItem& item : acl) options |= item.grantee == catalog.role() ? item.grant_options : 0;
    apply_grant(command, statement, acl, grantable(command, statement, relation, wanted, options),
                choose_grantor(command, relation, wanted), relation.owner);
    relation.column_acl(number) = acl.empty() ? std::nullopt : std::optional(std::move(acl));
  }
}

void require_grantable_kind(const Object& object, ObjectType type) {
  if (object.is_system() && object.object_kind == ObjectKind::type)
    throw not_supported("GRANT or REVOKE on a built-in type");
  if (const auto* user_type = object.as<UserType>(); user_type != nullptr && user_type->type.is_array())
    throw SqlError(SqlState::invalid_grant_operation, "cannot set privileges of array types");
  if (const auto* user_type = object.as<UserType>(); user_type != nullptr &&
                                                     user_type->type.kind == TypeKind::multirange &&
                                                     changes::multiranges_follow_ranges.apply())
    throw SqlError(SqlState::invalid_grant_operation, "cannot set privileges of multirange types")
        .hint("Set the privileges of the range type instead.");
  if (const auto* language = object.as<catalog::LanguageDefinition>(); language != nullptr && !language->is_trusted)
    throw SqlError(SqlState::wrong_object_type, "language \"{}\" is not trusted", object.name)
        .detail("Only superusers can use it, whatever is granted.");
  const auto* relation = object.as<Relation>();
  if (type == ObjectType::sequence) require_kind(object, type);
  if (relation != nullptr && (relation->is_index() || relation->kind == RelationKind::composite_type))
    throw wrong_kind(object, "a table, view or sequence");
}

void grant_in(const Command& command, const ast::Grant& statement, const Object& object, Privileges wanted,
              std::optional<catalog::Acl>& acl) {
  const Privileges options = catalog::held_grant_options(command.catalog, command.catalog.role(), object);
  const Privileges allowed = grantable(command, statement, object, wanted, options);
  const Oid grantor = choose_grantor(command, object, wanted);
  if (!acl) acl = catalog::default_acl(object);
  apply_grant(command, statement, *acl, allowed, grantor, object.owner);
}

void grant_on(Command& command, const ast::Grant& statement, const Object& target) {
  require_grantable_kind(target, statement.type);
  const Privileges wanted = named_privileges(command, statement, target);
  const auto has_columns = [](const ast::Grant::Privilege& named) { return !named.columns.empty(); };
  if (target.is_system() && std::ranges::any_of(statement.privileges, has_columns))
    throw not_supported("GRANT or REVOKE on a column of a system catalog");
  amend(command, target, [&](Object& holder) {
    if (holder.object_kind == ObjectKind::relation)
      grant_on_columns(command, statement, static_cast<Relation&>(holder), wanted);
    if (wanted == 0) return;
    grant_in(command, statement, holder.object_kind == ObjectKind::amendment ? target : holder, wanted, holder.acl);
  });
}

void grant_on_parameter(Command& command, const ast::Grant& statement, std::string_view setting) {
  const std::string name = catalog::parameter_acl_name(setting);
  command.catalog.reserve_name(ObjectKind::parameter_acl, oid::none, name);
  const Object* entry = command.catalog.find(ObjectKind::parameter_acl, oid::none, name);
  if (entry == nullptr) {
    if (!statement.grants) return;
    if (find_setting(name) == nullptr && !is_custom_setting_name(name))
      throw SqlError(SqlState::invalid_name, "invalid parameter name \"{}\"", setting);
    const auto made = command.make<catalog::ParameterAcl>(oid::none, name);
    made->owner = catalog::bootstrap_superuser;
    command.catalog.put(made);
    entry = made.get();
  }
  const Oid oid = entry->oid;
  grant_on(command, statement, *entry);
  if (is_spent(*command.catalog.find(oid))) command.catalog.erase(oid);
}

/// With the system's relations and the functions that are built in or come from an extension.
std::vector<const Object*> members_of(const Command& command, const Object& schema) {
  std::vector<const Object*> members = command.catalog.objects().dependents(schema.oid);
  if (schema.is_system())
    std::ranges::copy(command.catalog.system_objects().all(ObjectKind::relation), std::back_inserter(members));
  std::erase_if(members, [&](const Object* member) { return member->schema != schema.oid; });
  for (const registry::Function& function : registry::functions()) {
    if (function.extension == nullptr && (!schema.is_system() || schema.oid == catalog::public_schema)) continue;
    const catalog::Routine* routine = &catalog::object_of(function);
    if (command.catalog.schema_of(*routine) == schema.oid) members.push_back(routine);
  }
  return members;
}

bool is_among_all(const Object& object, ObjectType type) {
  if (const auto* routine = object.as<catalog::Routine>())
    return type == ObjectType::routine ||
           type == (routine->kind == catalog::RoutineKind::procedure ? ObjectType::procedure : ObjectType::function);
  const auto* relation = object.as<Relation>();
  return relation != nullptr && !relation->is_index() && relation->kind != RelationKind::composite_type &&
         type == (relation->kind == RelationKind::sequence ? ObjectType::sequence : ObjectType::table);
}

}  // namespace

Privileges named_privileges(const Command& command, const ast::Grant& statement, const Object& object) {
  const Privileges possible = catalog::all_privileges(object);
  Privileges named = statement.privileges.empty() ? possible : 0;
  for (const ast::Grant::Privilege& one : statement.privileges) {
    if (!one.columns.empty()) {
      if (statement.type != ObjectType::table)
        throw SqlError(SqlState::invalid_grant_operation, "column privileges are only valid for relations");
      continue;
    }
    if (one.name == "rule" && changes::rule_privilege.apply()) continue;
    const Privileges bit = privilege_named(one.name);
    const bool is_sequence_as_table = statement.type == ObjectType::table && (possible & privilege::usage) != 0;
    if ((bit & possible) == 0 && !is_sequence_as_table) throw invalid_privilege(one.name, catalog::kind_name(object));
    if ((bit & possible) == 0)
      command.notify({SqlState::invalid_grant_operation,
                      "sequence \"{}\" only supports USAGE, SELECT, and UPDATE privileges", object.name},
                     Severity::warning);
    named |= bit & possible;
  }
  return named;
}

void run(const ast::Grant& statement, Command& command) {
  if (statement.grantor.form != ast::RoleName::absent && command.role(statement.grantor).oid != command.catalog.role())
    throw SqlError(SqlState::feature_not_supported, "grantor must be current user");
  for (const ast::RoleName& grantee : statement.grantees) {
    if (grantee.form != ast::RoleName::everyone) command.role(grantee);
  }
  for (const ast::ObjectName& name : statement.targets) {
    if (name.type == ObjectType::large_object) {
      large_objects::change(command, name, [&](Object& object) {
        grant_in(command, statement, object, named_privileges(command, statement, object), object.acl);
      });
      continue;
    }
    if (statement.type == ObjectType::parameter) {
      grant_on_parameter(command, statement, name.name.name);
      continue;
    }
    const Object& target = *find_target(command, name, LockMode::access_share).object;
    if (!statement.all_in_schemas) {
      grant_on(command, statement, target);
      continue;
    }
    for (const Object* member : members_of(command, target)) {
      if (is_among_all(*member, statement.type)) grant_on(command, statement, *member);
    }
  }
}

}  // namespace pgwisp::ddl
