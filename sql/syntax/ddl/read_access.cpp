#include "sql/syntax/ddl/readers.h"

namespace pgwisp::syntax::ddl {
namespace {

DdlStatement read_create_database(Node node, Reader& reader) {
  return {CreateDatabase{reader.text(node["dbname"]), reader.options(node["options"])}, "CREATE DATABASE"};
}

DdlStatement read_alter_database(Node node, Reader& reader) {
  return {AlterDatabase{reader.text(node["dbname"]), reader.options(node["options"])}, "ALTER DATABASE"};
}

DdlStatement read_drop_database(Node node, Reader& reader) {
  return {DropDatabase{reader.text(node["dbname"]), reader.options(node["options"]), node["missing_ok"].flag()},
          "DROP DATABASE"};
}

DdlStatement read_database_settings(Node node, Reader& reader) {
  return {AlterSettings{.database = reader.text(node["dbname"]), .change = read_set_variable(node["setstmt"], reader)},
          "ALTER DATABASE"};
}

DdlStatement read_role_settings(Node node, Reader& reader) {
  return {AlterSettings{read_role(node["role"], reader), reader.text(node["database"]),
                        read_set_variable(node["setstmt"], reader)},
          "ALTER ROLE"};
}

void read_role_options(Node nodes, std::vector<Option> options, DefineRole& role, Reader& reader) {
  for (const Node node : nodes) {
    const std::string_view name = node["defname"].text();
    List<RoleName>* roles = nullptr;
    if (name == "addroleto") roles = &role.member_of;
    if (name == "rolemembers") roles = &role.members;
    if (name == "adminmembers") roles = &role.admins;
    if (roles == nullptr) {
      options.push_back(reader.option(node));
      continue;
    }
    if (!roles->empty()) throw SqlError(SqlState::syntax_error, "conflicting or redundant options").at(node.location());
    *roles = read_roles(node["arg"], reader);
  }
  role.options = keep(std::move(options), reader);
}

DdlStatement read_create_role(Node node, Reader& reader) {
  DefineRole role{.creates = true, .role = {RoleName::named, reader.text(node["role"])}};
  bool logs_in = node["stmt_type"].text() == "ROLESTMT_USER";
  for (const Node option : node["options"]) logs_in = logs_in && option["defname"].text() != "canlogin";
  std::vector<Option> implied;
  if (logs_in) implied.push_back({.name = "canlogin"});
  read_role_options(node["options"], std::move(implied), role, reader);
  return {role, "CREATE ROLE"};
}

DdlStatement read_alter_role(Node node, Reader& reader) {
  DefineRole role{.role = read_role(node["role"], reader), .removes_members = node["action"].integer() != 1};
  read_role_options(node["options"], {}, role, reader);
  return {role, "ALTER ROLE"};
}

DdlStatement read_drop_role(Node node, Reader& reader) {
  return {DropRole{read_roles(node["roles"], reader), node["missing_ok"].flag()}, "DROP ROLE"};
}

DdlStatement read_dispose_owned(Node node, Reader& reader) {
  return {DisposeOwned{read_roles(node["roles"], reader), read_role(node["newrole"], reader), cascades(node)},
          node["newrole"] ? "REASSIGN OWNED" : "DROP OWNED"};
}

Grant read_grant_clause(Node node, Reader& reader) {
  Grant grant{.grants = node["is_grant"].flag(),
              .type = read_object_type(node["objtype"]),
              .all_in_schemas = node["targtype"].text() == "ACL_TARGET_ALL_IN_SCHEMA",
              .grantees = read_roles(node["grantees"], reader),
              .grantor = read_role(node["grantor"], reader),
              .grant_option = node["grant_option"].flag(),
              .cascade = cascades(node)};
  const ObjectType named = grant.all_in_schemas ? ObjectType::schema : grant.type;
  grant.targets = reader.list(node["objects"], [&](Node name) { return read_object_name(named, name, reader); });
  grant.privileges = reader.list(node["privileges"], [&](Node privilege) {
    return Grant::Privilege{reader.text(privilege["priv_name"]), reader.names(privilege["cols"])};
  });
  return grant;
}

DdlStatement read_grant(Node node, Reader& reader) {
  const Grant grant = read_grant_clause(node, reader);
  return {grant, grant.grants ? "GRANT" : "REVOKE"};
}

DdlStatement read_grant_role(Node node, Reader& reader) {
  const auto role = [&](Node granted) {
    if (granted["cols"])
      throw SqlError(SqlState::invalid_grant_operation, "column names cannot be included in GRANT/REVOKE ROLE");
    return reader.text(granted["priv_name"]);
  };
  const GrantRole grant{node["is_grant"].flag(), reader.list(node["granted_roles"], role),
                        read_roles(node["grantee_roles"], reader), node["admin_opt"].flag()};
  return {grant, grant.grants ? "GRANT ROLE" : "REVOKE ROLE"};
}

DdlStatement read_default_privileges(Node node, Reader& reader) {
  AlterDefaultPrivileges alter{.grant = read_grant_clause(node["action"], reader)};
  for (const Node option : node["options"]) {
    const bool is_roles = option["defname"].text() == "roles";
    if (is_roles ? !alter.roles.empty() : !alter.schemas.empty())
      throw SqlError(SqlState::syntax_error, "conflicting or redundant options").at(option.location());
    if (is_roles) {
      alter.roles = read_roles(option["arg"], reader);
    } else {
      alter.schemas = reader.names(option["arg"]);
    }
  }
  return {alter, "ALTER DEFAULT PRIVILEGES"};
}

constexpr StatementReader access_statements[] = {
    {"CreatedbStmt", read_create_database},
    {"AlterDatabaseStmt", read_alter_database},
    {"AlterDatabaseRefreshCollStmt", read_alter_database},
    {"DropdbStmt", read_drop_database},
    {"AlterDatabaseSetStmt", read_database_settings},
    {"AlterRoleSetStmt", read_role_settings},
    {"CreateRoleStmt", read_create_role},
    {"AlterRoleStmt", read_alter_role},
    {"DropRoleStmt", read_drop_role},
    {"DropOwnedStmt", read_dispose_owned},
    {"ReassignOwnedStmt", read_dispose_owned},
    {"GrantStmt", read_grant},
    {"GrantRoleStmt", read_grant_role},
    {"AlterDefaultPrivilegesStmt", read_default_privileges},
};

}  // namespace

RoleName read_role(Node role, Reader& reader) {
  if (!role) return {};
  const std::string_view type = role["roletype"].text();
  if (type == "ROLESPEC_CSTRING") return {RoleName::named, reader.text(role["rolename"])};
  if (type == "ROLESPEC_PUBLIC") return {RoleName::everyone};
  return {type == "ROLESPEC_SESSION_USER" ? RoleName::session_user : RoleName::current_user};
}

List<RoleName> read_roles(Node roles, Reader& reader) {
  return reader.list(roles, [&](Node role) { return read_role(role, reader); });
}

List<StatementReader> access_readers() { return access_statements; }

}  // namespace pgwisp::syntax::ddl
