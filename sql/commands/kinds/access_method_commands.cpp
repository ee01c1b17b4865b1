#include "sql/commands/kinds/kind_commands.h"
#include "types/index_method.h"

namespace pgwisp::ddl {
namespace {

std::string describe_access_method(const Command&, const catalog::Address& address) {
  return fmt::format("access method {}", access_method_name(address.oid));
}

}  // namespace

constinit const KindCommands commands_for_access_method{.describe = describe_access_method};

}  // namespace pgwisp::ddl
