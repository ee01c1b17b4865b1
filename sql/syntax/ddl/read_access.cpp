#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax::ddl {
namespace {

DdlStatement read_create_database(pg::CreatedbStmt& node, Reader& reader) {
  return {CreateDatabase{reader.text(take(node.dbname)), reader.options(take(node.options))}, "CREATE DATABASE"};
}

DdlStatement read_alter_database(pg::AlterDatabaseStmt& node, Reader& reader) {
  return {AlterDatabase{reader.text(take(node.dbname)), reader.options(take(node.options))}, "ALTER DATABASE"};
}

DdlStatement read_refresh_collation(pg::AlterDatabaseRefreshCollStmt& node, Reader& reader) {
  return {AlterDatabase{reader.text(take(node.dbname))}, "ALTER DATABASE"};
}

DdlStatement read_alter_collation(pg::AlterCollationStmt& node, Reader& reader) {
  return {RefreshCollation{{.type = ObjectType::collation, .name = reader.qualified_name(take(node.collname))}},
          "ALTER COLLATION"};
}

DdlStatement read_drop_database(pg::DropdbStmt& node, Reader& reader) {
  return {DropDatabase{reader.text(take(node.dbname)), reader.options(take(node.options)), take(node.missing_ok)},
          "DROP DATABASE"};
}

DdlStatement read_database_settings(pg::AlterDatabaseSetStmt& node, Reader& reader) {
  return {AlterSettings{.database = reader.text(take(node.dbname)),
                        .change = reader.read(take(node.setstmt), read_set_variable)},
          "ALTER DATABASE"};
}

DdlStatement read_role_settings(pg::AlterRoleSetStmt& node, Reader& reader) {
  return {AlterSettings{read_role(take(node.role), reader), reader.text(take(node.database)),
                        reader.read(take(node.setstmt), read_set_variable)},
          "ALTER ROLE"};
}

/// Puts the lists of roles in their places, and returns the other options.
std::vector<Option> read_role_options(Node nodes, DefineRole& role, Reader& reader) {
  std::vector<Option> options;
  reader.each(nodes, [&](pg::DefElem& node) {
    const std::string_view name = node.defname;
    List<RoleName>* roles = nullptr;
    if (name == "addroleto") roles = &role.member_of;
    if (name == "rolemembers") roles = &role.members;
    if (name == "adminmembers") roles = &role.admins;
    if (roles == nullptr) return options.push_back(read_option(node, reader));
    if (!roles->empty()) throw SqlError(SqlState::syntax_error, "conflicting or redundant options").at(node.location);
    *roles = read_roles(take(node.arg), reader);
    ignore(node.defname);
  });
  return options;
}

DdlStatement read_create_role(pg::CreateRoleStmt& node, Reader& reader) {
  DefineRole role{.creates = true, .role = {RoleName::named, reader.text(take(node.role))}};
  std::vector<Option> options = read_role_options(take(node.options), role, reader);
  if (take(node.stmt_type) == pg::ROLESTMT_USER && std::ranges::count(options, "canlogin", &Option::name) == 0)
    options.insert(options.begin(), Option{.name = "canlogin"});
  role.options = keep(std::move(options), reader);
  return {role, "CREATE ROLE"};
}

DdlStatement read_alter_role(pg::AlterRoleStmt& node, Reader& reader) {
  DefineRole role{.role = read_role(take(node.role), reader), .removes_members = take(node.action) != 1};
  role.options = keep(read_role_options(take(node.options), role, reader), reader);
  return {role, "ALTER ROLE"};
}

DdlStatement read_drop_role(pg::DropRoleStmt& node, Reader& reader) {
  return {DropRole{read_roles(take(node.roles), reader), take(node.missing_ok)}, "DROP ROLE"};
}

DdlStatement read_drop_owned(pg::DropOwnedStmt& node, Reader& reader) {
  return {DisposeOwned{.roles = read_roles(take(node.roles), reader), .cascade = take_cascade(node)}, "DROP OWNED"};
}

DdlStatement read_reassign_owned(pg::ReassignOwnedStmt& node, Reader& reader) {
  return {DisposeOwned{read_roles(take(node.roles), reader), read_role(take(node.newrole), reader)}, "REASSIGN OWNED"};
}

Grant read_grant_clause(pg::GrantStmt& node, Reader& reader) {
  Grant grant{.grants = take(node.is_grant),
              .type = read_object_type(take(node.objtype)),
              .all_in_schemas = take(node.targtype) == pg::ACL_TARGET_ALL_IN_SCHEMA,
              .grantees = read_roles(take(node.grantees), reader),
              .grantor = read_role(take(node.grantor), reader),
              .grant_option = take(node.grant_option),
              .cascade = take_cascade(node)};
  const ObjectType named = grant.all_in_schemas ? ObjectType::schema : grant.type;
  grant.targets = reader.list(take(node.objects), [&](Node name) { return read_object_name(named, name, reader); });
  grant.privileges = reader.list(take(node.privileges), [&](pg::AccessPriv& privilege) {
    return Grant::Privilege{reader.text(take(privilege.priv_name)), reader.names(take(privilege.cols))};
  });
  return grant;
}

DdlStatement read_grant(pg::GrantStmt& node, Reader& reader) {
  const Grant grant = read_grant_clause(node, reader);
  return {grant, grant.grants ? "GRANT" : "REVOKE"};
}

DdlStatement read_grant_role(pg::GrantRoleStmt& node, Reader& reader) {
  reader.check_words(Addition::in_role_grant);
  const auto role = [&](pg::AccessPriv& granted) {
    if (granted.cols != nullptr)
      throw SqlError(SqlState::invalid_grant_operation, "column names cannot be included in GRANT/REVOKE ROLE");
    return reader.text(take(granted.priv_name));
  };
  GrantRole grant{.grants = take(node.is_grant),
                  .roles = reader.list(take(node.granted_roles), role),
                  .members = read_roles(take(node.grantee_roles), reader),
                  .grantor = read_role(take(node.grantor), reader),
                  .cascade = take_cascade(node)};
  for (const Option& option : reader.options(take(node.opt))) {
    if (option.name != "admin" && option.name != "inherit" && option.name != "set")
      throw SqlError(SqlState::syntax_error, "unrecognized role option \"{}\"", option.name).at(option.location);
    GrantRole::Options& options = grant.options;
    (option.name == "admin" ? options.admin
     : option.name == "set" ? options.set
                            : options.inherit) = option.as_boolean();
  }
  return {grant, grant.grants ? "GRANT ROLE" : "REVOKE ROLE"};
}

DdlStatement read_default_privileges(pg::AlterDefaultPrivilegesStmt& node, Reader& reader) {
  AlterDefaultPrivileges alter{.grant = reader.read(take(node.action), read_grant_clause)};
  reader.each(take(node.options), [&](pg::DefElem& option) {
    const bool is_roles = std::string_view(take(option.defname)) == "roles";
    if (is_roles ? !alter.roles.empty() : !alter.schemas.empty())
      throw SqlError(SqlState::syntax_error, "conflicting or redundant options").at(option.location);
    if (is_roles) {
      alter.roles = read_roles(take(option.arg), reader);
    } else {
      alter.schemas = reader.names(take(option.arg));
    }
  });
  return {alter, "ALTER DEFAULT PRIVILEGES"};
}

constexpr StatementReader access_statements[] = {
    reads<read_create_database>(), reads<read_alter_database>(),     reads<read_refresh_collation>(),
    reads<read_drop_database>(),   reads<read_database_settings>(),  reads<read_role_settings>(),
    reads<read_create_role>(),     reads<read_alter_role>(),         reads<read_drop_role>(),
    reads<read_drop_owned>(),      reads<read_reassign_owned>(),     reads<read_grant>(),
    reads<read_grant_role>(),      reads<read_default_privileges>(), reads<read_alter_collation>(),
};

}  // namespace

RoleName read_role(Node role, Reader& reader) {
  return reader.read(role, [&](pg::RoleSpec& node) -> RoleName {
    const pg::RoleSpecType type = take(node.roletype);
    if (type == pg::ROLESPEC_CSTRING) return {RoleName::named, reader.text(take(node.rolename))};
    if (type == pg::ROLESPEC_PUBLIC) return {RoleName::everyone};
    return {type == pg::ROLESPEC_SESSION_USER ? RoleName::session_user : RoleName::current_user};
  });
}

List<RoleName> read_roles(Node roles, Reader& reader) {
  return reader.list(roles, [&](Node role) { return read_role(role, reader); });
}

List<StatementReader> access_readers() { return access_statements; }

}  // namespace pgwisp::syntax::ddl
