#include "sql/commands/access/roles.h"

#include "base/arena.h"
#include "protocol/password.h"
#include "sql/commands/naming.h"
#include "sql/commands/statements.h"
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
  return command.context.setting("password_encryption") == "md5" ? protocol::make_md5_verifier(password, role.name)
                                                                 : protocol::make_scram_verifier(password);
}

void apply_option(const Command& command, Role& role, const syntax::Option& option) {
  for (const auto& [name, attribute] : attributes) {
    if (option.name != name) continue;
    const bool is_powerful =
        attribute == &Role::superuser || attribute == &Role::replication || attribute == &Role::bypass_row_security;
    if (is_powerful && role.*attribute != option.as_boolean() && !command.is_superuser())
      throw SqlError(SqlState::insufficient_privilege,
                     "must be superuser to change the SUPERUSER, REPLICATION or BYPASSRLS attribute");
    role.*attribute = option.as_boolean();
  }
  if (option.name == "password") role.password = verifier_for(command, role, option);
  if (option.name == "connectionlimit") role.connection_limit = connection_limit(option);
  if (option.name == "sysid") command.notify({SqlState::successful_completion, "SYSID can no longer be specified"});
  if (option.name == "validUntil") {
    Arena arena;
    role.valid_until = ValueIo(command.context, arena, oid::timestamptz).input(option.as_text()).integer();
  }
}

/// Follows memberships alone, where `is_member_of` also passes a superuser.
bool reaches(const Command& command, Oid from, Oid to, bool with_admin_option) {
  std::vector<Oid> reached{from};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const auto* role = command.catalog.find<Role>(reached[next]);
    if (role == nullptr) continue;
    for (const Role::Membership& membership : role->member_of) {
      if (membership.role == to && (membership.admin_option || !with_admin_option)) return true;
      if (std::ranges::count(reached, membership.role) == 0) reached.push_back(membership.role);
    }
  }
  return false;
}

void require_admin_of(const Command& command, const Role& group) {
  if (group.superuser || !reaches(command, command.catalog.role(), group.oid, true))
    require_right_to_manage(command, group);
}

void add_member_by(Command& command, const Role& group, const Role& member, bool admin_option, Oid grantor) {
  require_admin_of(command, group);
  if (grantor != command.catalog.role() && !command.is_superuser())
    throw SqlError(SqlState::insufficient_privilege, "must be superuser to set grantor");
  if (group.oid == catalog::database_owner_role || member.oid == catalog::database_owner_role)
    throw SqlError(SqlState::internal_error, "role \"pg_database_owner\" cannot have explicit members or be a member");
  if (group.oid == member.oid || reaches(command, group.oid, member.oid, false))
    throw SqlError(SqlState::invalid_grant_operation, "role \"{}\" is a member of role \"{}\"", group.name,
                   member.name);
  command.change<Role>(member.oid, [&](Role& changed) {
    const auto found = std::ranges::find(changed.member_of, group.oid, &Role::Membership::role);
    if (found == changed.member_of.end()) {
      changed.member_of.push_back({group.oid, grantor, admin_option});
    } else if (admin_option && !found->admin_option) {
      found->admin_option = true;
    } else {
      command.notify(
          {SqlState::successful_completion, "role \"{}\" is already a member of role \"{}\"", member.name, group.name});
    }
  });
}

void add_member(Command& command, const Role& group, const Role& member, bool admin_option) {
  add_member_by(command, group, member, admin_option, command.catalog.role());
}

void remove_member(Command& command, const Role& group, const Role& member, bool only_admin_option) {
  require_admin_of(command, group);
  command.change<Role>(member.oid, [&](Role& changed) {
    const auto found = std::ranges::find(changed.member_of, group.oid, &Role::Membership::role);
    if (found == changed.member_of.end()) {
      command.notify({SqlState::warning, "role \"{}\" is not a member of role \"{}\"", member.name, group.name},
                     Severity::warning);
    } else if (only_admin_option) {
      found->admin_option = false;
    } else {
      changed.member_of.erase(found);
    }
  });
}

std::shared_ptr<Role> role_to_define(Command& command, const ast::DefineRole& statement) {
  if (statement.creates) {
    std::shared_ptr<Role> role = command.make<Role>(oid::none, statement.role.name);
    require_right_to_manage(command, *role);
    require_unreserved(role->name);
    claim_name(command, ObjectKind::role, oid::none, role->name);
    return role;
  }
  const Role& role = command.role(statement.role);
  require_unreserved(role.name);
  const auto is_own_password = [&](const syntax::Option& option) {
    return option.name == "password" && role.oid == command.catalog.role();
  };
  if (!std::ranges::all_of(statement.options, is_own_password)) require_right_to_manage(command, role);
  return command.catalog.edit<Role>(role.oid);
}

}  // namespace

void require_right_to_manage(const Command& command, const Role& role) {
  if (command.is_superuser()) return;
  if (role.superuser) throw SqlError(SqlState::insufficient_privilege, "must be superuser to alter superusers");
  if (!current_role(command).create_role)
    throw SqlError(SqlState::insufficient_privilege, "permission denied to manage role \"{}\"", role.name);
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
  require_right_to_manage(command, role);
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
  command.catalog.put(role);
  for (const ast::RoleName& group : statement.member_of) add_member(command, command.role(group), *role, false);
  for (const ast::RoleName& admin : statement.admins) add_member(command, *role, command.role(admin), true);
  for (const ast::RoleName& member : statement.members)
    (statement.removes_members ? remove_member : add_member)(command, *role, command.role(member), false);
}

void run(const ast::GrantRole& statement, Command& command) {
  // As in PostgreSQL, REVOKE takes a membership away whoever granted it.
  const bool has_grantor = statement.grants && statement.grantor.form != ast::RoleName::absent;
  const Oid grantor = has_grantor ? command.role(statement.grantor).oid : command.catalog.role();
  for (const std::string_view name : statement.roles) {
    for (const ast::RoleName& member : statement.members) {
      const Role& group = command.role({ast::RoleName::named, name});
      if (statement.grants) {
        add_member_by(command, group, command.role(member), statement.admin_option, grantor);
      } else {
        remove_member(command, group, command.role(member), statement.admin_option);
      }
    }
  }
}

}  // namespace pgwisp::ddl
