#include "sql/commands/kinds/kind_commands.h"
#include "sql/deparse/names.h"

namespace pgwisp::ddl {
namespace {

std::string describe_operator(const Command& command, const catalog::Address& address) {
  return "operator " +
         deparse::operator_signature(command.catalog, command.catalog.get<catalog::Operator>(address.oid));
}

}  // namespace

constinit const KindCommands commands_for_operator_{.describe = describe_operator};

}  // namespace pgwisp::ddl
