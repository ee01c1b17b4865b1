#include "sql/commands/kinds/kind_commands.h"
#include "sql/deparse/names.h"

namespace pgwisp::ddl {
namespace {

std::string describe_cast(const Command& command, const catalog::Address& address) {
  const auto& cast = command.catalog.get<catalog::Cast>(address.oid);
  return fmt::format("cast from {} to {}", deparse::type_name(command.catalog, cast.source),
                     deparse::type_name(command.catalog, cast.target));
}

}  // namespace

constinit const KindCommands commands_for_cast{.describe = describe_cast};

}  // namespace pgwisp::ddl
