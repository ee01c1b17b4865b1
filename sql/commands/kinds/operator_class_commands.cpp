#include "catalog/operator_classes.h"
#include "sql/commands/kinds/kind_commands.h"
#include "sql/deparse/names.h"

namespace pgwisp::ddl {
namespace {

std::string describe_operator_class(const Command& command, const catalog::Address& address) {
  const auto& described = command.catalog.get<catalog::OperatorClass>(address.oid);
  return fmt::format("operator class {} for access method {}", deparse::object_name(command.catalog, described),
                     method_name_of(described));
}

}  // namespace

constinit const KindCommands commands_for_operator_class{.describe = describe_operator_class};

}  // namespace pgwisp::ddl
