#include "catalog/objects/foreign_data.h"
#include "sql/commands/external/foreign_data.h"
#include "sql/commands/kinds/usual.h"
#include "sql/commands/objects/ownership.h"

namespace pgwisp::ddl {
namespace {

void change_wrapper_owner(Command& command, const Object& wrapper, Oid owner) {
  usual::require_superuser_owner(command, wrapper, command.catalog.role());
  usual::require_superuser_owner(command, wrapper, owner);
  transfer(command, wrapper.oid, owner);
}

std::string describe_server(const Command& command, const catalog::Address& address) {
  return "server " + command.catalog.get<catalog::ForeignServer>(address.oid).name;
}

void change_server_owner(Command& command, const Object& server, Oid owner) {
  if (server.owner == owner) return;
  usual::require_right_to_give_away(command, server, owner);
  if (!command.is_superuser())
    require_privilege(command.catalog, owner, wrapper_of(command.catalog, server.oid), catalog::privilege::usage);
  transfer(command, server.oid, owner);
}

std::string describe_mapping(const Command& command, const catalog::Address& address) {
  const auto& mapping = command.catalog.get<catalog::UserMapping>(address.oid);
  return fmt::format("user mapping for {} on server {}", mapped_user_name(command, mapping.user),
                     command.catalog.get<catalog::ForeignServer>(mapping.server).name);
}

}  // namespace

constinit const KindCommands commands_for_foreign_data_wrapper{
    .describe = usual::describe,
    .words = {ast::ObjectType::foreign_data_wrapper},
    .find = usual::find,
    .comment = usual::comment,
    .rename = usual::rename,
    .change_owner = change_wrapper_owner,
};

constinit const KindCommands commands_for_foreign_server{
    .describe = describe_server,
    .words = {ast::ObjectType::foreign_server},
    .find = usual::find,
    .comment = usual::comment,
    .rename = usual::rename,
    .change_owner = change_server_owner,
};

constinit const KindCommands commands_for_user_mapping{.describe = describe_mapping};

}  // namespace pgwisp::ddl
