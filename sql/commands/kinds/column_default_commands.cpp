#include "sql/commands/kinds/usual.h"
#include "sql/commands/objects/erasure.h"

namespace pgwisp::ddl {
namespace {

std::string describe_default(const Command& command, const catalog::Address& address) {
  const Object& table = *command.catalog.objects().find_holder(address.oid);
  return fmt::format("default value for column {} of {}", usual::part_name(table, address),
                     describe(command, address_of(table)));
}

void detach_default(Erasure& erasure, const Object& holder, const catalog::Address& address) {
  auto* table = erasure.survivor<Relation>(holder.oid);
  if (table == nullptr) return;
  for (Column& column : table->columns) {
    if (column.default_oid != address.oid) continue;
    column.default_oid = oid::none;
    column.default_value = nullptr;
  }
}

}  // namespace

constinit const KindCommands commands_for_column_default{
    .describe = describe_default,
    .detach = detach_default,
};

}  // namespace pgwisp::ddl
