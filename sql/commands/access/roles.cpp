#include "sql/commands/access/roles.h"

#include "base/arena.h"
#include "catalog/changes.h"
#include "protocol/password.h"
#include "sql/commands/access/changes.h"
#include "sql/commands/access/memberships.h"
#include "sql/commands/naming.h"
#include "sql/commands/statements.h"
#include "sql/context/settings/settings.h"
#include "types/value_io.h"

namespace pgwisp::ddl {
namespace {

using catalog::Role;

constexpr std::pair<std::string_view, bool Role::*> attributes[] = {
    {"superuser", &Role::superuser},          {"inherit", &Role::inherit},    {"createrole", &Role::create_role},
    {"createdb", &Role::create_database},     {"canlogin", &Role::can_login}, {"isreplication", &Role::replication},
    {"bypassrls", &Role::bypass_row_security}};

const Role& current_role(const Command& command) { return command.catalog.get<Role>(command.catalog.role()); }

void require_unreserved(std::string_view name) {
  if (name.starts_with("pg_")) throw SqlError(SqlState::reserved_name, "role name \"{}\" is reserved", name);
}

std::string verifier_for(const Command& command, const Role& role, const syntax::Option& option) {
  if (option.kind == syntax::Option::none) return {};
  const std::string_view password = option.as_text();
  if (password.empty()) {
    command.notify({SqlState::successful_completion, "empty string is not a valid password, clearing password"});
    return {};
  }
  if (protocol::password_form(password) != protocol::PasswordForm::plain) return std::string(password);
  if (command.context.setting("password_encryption") == "md5") return protocol::make_md5_verifier(password, role.name);
  if (!changes::chosen_scram_iterations.apply()) return protocol::make_scram_verifier(password);
  return protocol::make_scram_verifier(password, std::stoi(command.context.setting("scram_iterations")));
}

void set_password(const Command& command, Role& role, const syntax::Option& option) {
  role.password = verifier_for(command, role, option);
  if (changes::md5_warnings.apply() && protocol::password_form(role.password) == protocol::PasswordForm::md5 &&
      command.context.setting("md5_password_warnings") == "on")
    command.notify(SqlError(SqlState::warning_deprecated_feature, "setting an MD5-encrypted password")
                       .hint("Use SCRAM instead, since MD5 is deprecated."),
                   Severity::warning);
}

/// With `changes::role_grant_options`, a user may give or take only the attributes that it has itself.
void require_own_attributes(const Command& command, const ast::DefineRole& statement) {
  if (command.is_superuser()) return;
  for (const auto& [name, attribute] : attributes) {
    const syntax::Option* option = find_option(statement.options, name);
    const bool is_harmless = attribute == &Role::inherit || attribute == &Role::can_login;
    if (option == nullptr || is_harmless || current_role(command).*attribute) continue;
    if (statement.creates && !option->as_boolean()) continue;
    throw SqlError(SqlState::insufficient_privilege, "permission denied to {} role",
                   statement.creates ? "create" : "alter")
        .detail("A role can give or take SUPERUSER, CREATEDB, REPLICATION and BYPASSRLS only if it has them itself.");
  }
}

void apply_option(const Command& command, Role& role, const syntax::Option& option) {
  for (const auto& [name, attribute] : attributes) {
    if (option.name != name) continue;
    const bool is_powerful =
        attribute == &Role::superuser || attribute == &Role::replication || attribute == &Role::bypass_row_security;
    if (is_powerful && !changes::role_grant_options.apply() && role.*attribute != option.as_boolean() &&
        !command.is_superuser())
      throw SqlError(SqlState::insufficient_privilege,
                     "must be superuser to change the SUPERUSER, REPLICATION or BYPASSRLS attribute");
    role.*attribute = option.as_boolean();
  }
  if (option.name == "password") set_password(command, role, option);
  if (option.name == "connectionlimit") role.connection_limit = connection_limit(option);
  if (option.name == "sysid") command.notify({SqlState::successful_completion, "SYSID can no longer be specified"});
  if (option.name == "validUntil") {
    Arena arena;
    role.valid_until = ValueIo(command.context, arena, oid::timestamptz).input(option.as_text()).integer();
  }
}

std::vector<Oid> oids_of(const Command& command, syntax::List<ast::RoleName> names) {
  std::vector<Oid> oids;
  oids.reserve(names.size());
  for (const ast::RoleName& name : names) oids.push_back(command.role(name).oid);
  return oids;
}

std::shared_ptr<Role> role_to_define(Command& command, const ast::DefineRole& statement) {
  if (statement.creates) {
    std::shared_ptr<Role> role = command.make<Role>(oid::none, statement.role.name);
    require_right_to_create_roles(command, "create");
    if (changes::role_grant_options.apply()) require_own_attributes(command, statement);
    require_unreserved(role->name);
    claim_name(command, ObjectKind::role, oid::none, role->name);
    return role;
  }
  const Role& role = command.role(statement.role);
  require_unreserved(role.name);
  const auto is_own_password = [&](const syntax::Option& option) {
    return option.name == "password" && role.oid == command.catalog.role();
  };
  if (role.superuser || !std::ranges::all_of(statement.options, is_own_password))
    require_right_to_manage(command, role);
  if (changes::role_grant_options.apply()) require_own_attributes(command, statement);
  return command.catalog.edit<Role>(role.oid);
}

}  // namespace

void require_right_to_create_roles(const Command& command, std::string_view verb) {
  if (!command.is_superuser() && !current_role(command).create_role)
    throw SqlError(SqlState::insufficient_privilege, "permission denied to {} role", verb)
        .detail("It takes CREATEROLE.");
}

void require_right_to_manage(const Command& command, const Role& role, std::string_view verb) {
  if (command.is_superuser()) return;
  if (!changes::role_grant_options.apply()) {
    if (role.superuser) throw SqlError(SqlState::insufficient_privilege, "must be superuser to alter superusers");
    if (current_role(command).create_role) return;
    throw SqlError(SqlState::insufficient_privilege, "permission denied to manage role \"{}\"", role.name);
  }
  require_right_to_create_roles(command, verb);
  if (!role.superuser && catalog::is_admin_of(command.catalog, command.catalog.role(), role.oid)) return;
  throw SqlError(SqlState::insufficient_privilege, "permission denied to {} role", verb)
      .detail("It takes {} role \"{}\".", role.superuser ? "a superuser to change" : "the ADMIN option on", role.name);
}

void require_right_to_create_databases(const Command& command) {
  if (!command.is_superuser() && !current_role(command).create_database)
    throw SqlError(SqlState::insufficient_privilege, "permission denied to create database");
}

int connection_limit(const syntax::Option& option) {
  const std::int64_t limit = option.kind == syntax::Option::none ? -1 : option.as_integer();
  if (limit < -1 || limit > INT32_MAX)
    throw SqlError(SqlState::invalid_parameter_value, "invalid connection limit: {}", limit);
  return static_cast<int>(limit);
}

void rename_role(Command& command, const Role& role, std::string_view to) {
  if (role.oid == command.context.session_user() || role.oid == command.context.current_user())
    throw SqlError(SqlState::feature_not_supported, "{} user cannot be renamed",
                   role.oid == command.context.session_user() ? "session" : "current");
  require_unreserved(role.name);
  require_unreserved(to);
  claim_name(command, ObjectKind::role, oid::none, to);
  require_right_to_manage(command, role, "rename");
  command.change<Role>(role.oid, [&](Role& changed) {
    changed.name = to;
    if (protocol::password_form(changed.password) != protocol::PasswordForm::md5) return;
    changed.password.clear();
    command.notify({SqlState::successful_completion, "MD5 password cleared because of role rename"});
  });
}

void run(const ast::DefineRole& statement, Command& command) {
  require_distinct(statement.options);
  const std::shared_ptr<Role> role = role_to_define(command, statement);
  for (const syntax::Option& option : statement.options) apply_option(command, *role, option);
  if (role->oid == catalog::bootstrap_superuser && !role->superuser && changes::lasting_first_superuser.apply()) {
    throw SqlError(SqlState::feature_not_supported, "permission denied to alter role")
        .detail("The first superuser must stay one.");
  }
  command.catalog.put(role);

  for (const Oid group : oids_of(command, statement.member_of)) add_members(command, {group, {role->oid}});
  if (statement.creates) grant_to_creator(command, role->oid);
  const MembershipChange members{role->oid, oids_of(command, statement.members)};
  const MembershipChange admins{role->oid, oids_of(command, statement.admins), {.admin = true}};
  if (statement.removes_members) return remove_members(command, members);
  // The order decides whether a role that is in both lists gets a notice.
  const bool members_first = changes::role_grant_options.apply();
  add_members(command, members_first ? members : admins);
  add_members(command, members_first ? admins : members);
}

}  // namespace pgwisp::ddl
