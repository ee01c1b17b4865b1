#include "catalog/built_in/amendments.h"
#include "sql/commands/kinds/kind_commands.h"

namespace pgwisp::ddl {
namespace {

std::string describe_amendment(const Command& command, const catalog::Address& address) {
  return describe(command, subject_of(command.catalog.get<catalog::Amendment>(address.oid)));
}

}  // namespace

constinit const KindCommands commands_for_amendment{
    .describe = describe_amendment,
};

}  // namespace pgwisp::ddl
