#include "sql/commands/kinds/kind_commands.h"

namespace pgwisp::ddl {
namespace {

std::string describe_large_object(const Command&, const catalog::Address& address) {
  return fmt::format("large object {}", address.oid);
}

}  // namespace

/// It is a row and not in a catalog, so its statements are in `sql/commands/large_objects/`.
constinit const KindCommands commands_for_large_object{.describe = describe_large_object};

}  // namespace pgwisp::ddl
