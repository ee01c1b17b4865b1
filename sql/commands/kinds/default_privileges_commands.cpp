#include "sql/commands/kinds/kind_commands.h"

namespace pgwisp::ddl {
namespace {

std::string describe_default_privileges(const Command& command, const catalog::Address& address) {
  const catalog::Transaction& catalog = command.catalog;
  const auto& defaults = catalog.get<catalog::DefaultPrivileges>(address.oid);
  constexpr std::string_view nouns[] = {"relations", "sequences", "functions", "types", "schemas", "large objects"};
  return fmt::format("default privileges on new {} belonging to role {}{}",
                     nouns[std::string_view("rSfTnL").find(defaults.object_type)],
                     catalog.get<catalog::Role>(defaults.owner).name,
                     defaults.schema != oid::none ? " in schema " + catalog.schema_name(defaults.schema) : "");
}

}  // namespace

constinit const KindCommands commands_for_default_privileges{
    .describe = describe_default_privileges,
};

}  // namespace pgwisp::ddl
