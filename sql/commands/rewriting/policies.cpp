#include "sql/commands/rewriting/policies.h"

#include <algorithm>

#include "sql/bind/policies_and_rules.h"
#include "sql/commands/objects/removal.h"
#include "sql/commands/statements.h"

namespace pgwisp::ddl {
namespace {

using catalog::Policy;
using catalog::PolicyCommand;

std::vector<Oid> policy_roles(const Command& command, syntax::List<ast::RoleName> names) {
  std::vector<Oid> roles;
  for (const ast::RoleName& name : names) {
    if (name.form != ast::RoleName::everyone) {
      roles.push_back(command.role(name).oid);
      continue;
    }
    if (names.size() > 1) {
      command.notify(SqlError(SqlState::invalid_parameter_value, "ignoring specified roles other than PUBLIC")
                         .hint("All roles are members of the PUBLIC role."),
                     Severity::warning);
    }
    return {catalog::public_role};
  }
  return roles;
}

const Relation& open_policy_table(Command& command, const syntax::RelationName& name) {
  const Relation& table = *command.open_owned(name, LockMode::access_exclusive);
  if (!table.is_table() || table.kind == RelationKind::foreign_table) throw wrong_kind(table, "a table");
  return table;
}

/// `refusal` is the message for a check on a command that writes no row.
void require_fitting_clauses(const ast::PolicyClauses& clauses, PolicyCommand command, std::string_view refusal) {
  if (clauses.check != nullptr && (command == PolicyCommand::select || command == PolicyCommand::delete_rows))
    throw SqlError(SqlState::syntax_error, "{}", refusal);
  if (clauses.condition != nullptr && command == PolicyCommand::insert)
    throw SqlError(SqlState::syntax_error, "only WITH CHECK expression allowed for INSERT");
}

Policy bind_policy_clauses(Command& command, const ast::PolicyClauses& clauses, const Relation& table) {
  return {.name = std::string(clauses.name),
          .roles = policy_roles(command, clauses.roles),
          .condition = bind_policy_condition(clauses.condition, table, command.context),
          .check = bind_policy_condition(clauses.check, table, command.context)};
}

}  // namespace

void run(const ast::CreatePolicy& statement, Command& command) {
  const auto guarded = static_cast<PolicyCommand>(statement.command);
  require_fitting_clauses(statement, guarded, "WITH CHECK cannot be applied to SELECT or DELETE");
  const Relation& table = open_policy_table(command, statement.table);
  Policy policy = bind_policy_clauses(command, statement, table);
  if (table.find_policy(policy.name) != nullptr) throw duplicate_policy(table, policy.name);
  policy.oid = command.catalog.new_oid();
  policy.command = guarded;
  policy.is_permissive = statement.is_permissive;
  command.change<Relation>(table.oid, [&](Relation& changed) {
    changed.policies.push_back(policy);
    std::ranges::sort(changed.policies, {}, &Policy::name);
  });
}

void run(const ast::AlterPolicy& statement, Command& command) {
  const Relation& table = open_policy_table(command, statement.table);
  const Policy given = bind_policy_clauses(command, statement, table);
  const Policy* policy = table.find_policy(given.name);
  if (policy == nullptr) throw missing_policy(table, given.name);
  require_fitting_clauses(statement, policy->command, "only USING expression allowed for SELECT, DELETE");
  change_policy(command, table.oid, policy->oid, [&](Policy& changed) {
    if (!given.roles.empty()) changed.roles = given.roles;
    if (given.condition != nullptr) changed.condition = given.condition;
    if (given.check != nullptr) changed.check = given.check;
  });
}

void change_policy(Command& command, Oid table, Oid policy, const std::function<void(Policy&)>& edit) {
  command.change<Relation>(table, [&](Relation& changed) {
    const auto found = std::ranges::find(changed.policies, policy, &Policy::oid);
    if (found != changed.policies.end()) edit(*found);
    std::ranges::sort(changed.policies, {}, &Policy::name);
  });
}

void switch_row_security(Command& command, Oid table, ast::AlterAction::Form form) {
  using Action = ast::AlterAction;
  command.change<Relation>(table, [&](Relation& changed) {
    if (form == Action::force_row_security || form == Action::no_force_row_security) {
      changed.forces_row_security = form == Action::force_row_security;
    } else {
      changed.has_row_security = form == Action::enable_row_security;
    }
  });
}

std::vector<catalog::Address> policies_naming(const Object& object, Oid role) {
  std::vector<catalog::Address> found;
  const auto* table = object.as<Relation>();
  if (table == nullptr) return found;
  for (const Policy& policy : table->policies) {
    if (std::ranges::count(policy.roles, role) != 0) found.push_back({catalog::ObjectClass::policy, policy.oid});
  }
  return found;
}

void remove_from_policies(Command& command, const Object& object, Oid role) {
  for (const catalog::Address& address : policies_naming(object, role)) {
    bool is_spent = false;
    change_policy(command, object.oid, address.oid, [&](Policy& changed) {
      std::erase(changed.roles, role);
      is_spent = changed.roles.empty();
    });
    if (is_spent) remove(command, {address}, Dependents::refuse);
  }
}

SqlError duplicate_policy(const Relation& table, std::string_view name) {
  return {SqlState::duplicate_object, R"(policy "{}" for table "{}" already exists)", name, table.name};
}

SqlError missing_policy(const Relation& table, std::string_view name) {
  return {SqlState::undefined_object, R"(policy "{}" for table "{}" does not exist)", name, table.name};
}

}  // namespace pgwisp::ddl
