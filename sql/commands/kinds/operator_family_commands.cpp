#include "catalog/operator_classes.h"
#include "sql/commands/kinds/kind_commands.h"
#include "types/text/quoting.h"

namespace pgwisp::ddl {
namespace {

std::string describe_operator_family(const Command& command, const catalog::Address& address) {
  const catalog::Transaction& catalog = command.catalog;
  const catalog::OperatorClass& member = *class_in_family(catalog, address.oid);
  const std::string name = catalog::is_visible(catalog, member)
                               ? quote_identifier(member.family_name)
                               : quote_qualified(catalog.schema_name(catalog.schema_of(member)), member.family_name);
  return fmt::format("operator family {} for access method {}", name, method_name_of(member));
}

}  // namespace

constinit const KindCommands commands_for_operator_family{.describe = describe_operator_family};

}  // namespace pgwisp::ddl
