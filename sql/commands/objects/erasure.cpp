#include "sql/commands/objects/erasure.h"

#include "sql/commands/kinds/kind_commands.h"
#include "sql/commands/tables/stored_uses.h"

namespace pgwisp::ddl {

void Erasure::run(Command& command, const std::vector<catalog::Address>& doomed) {
  catalog::Transaction& catalog = command.catalog;
  Erasure erasure(command);
  for (const catalog::Address& address : doomed) {
    if (address.column == 0 && catalog.objects().find(address.oid) != nullptr) erasure.whole_.insert(address.oid);
  }
  for (const catalog::Address& address : doomed) {
    const auto detach = commands_of(catalog::kind_of_class(address.object_class).value()).detach;
    if (detach == nullptr) continue;
    const Object* holder =
        is_part(address) ? catalog.objects().find_holder(address.oid) : catalog.objects().find(address.oid);
    detach(erasure, *holder, address);
  }
  for (const auto& [oid, survivor] : erasure.survivors_) catalog.put(survivor);
  for (const Oid oid : erasure.whole_) catalog.erase(oid);
  for (const Oid type : erasure.narrowed_types) forget_dropped_fields(command, type);
}

}  // namespace pgwisp::ddl
