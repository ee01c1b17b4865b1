#include "sql/commands/events/event_log.h"

namespace pgwisp::ddl {

void note_found(const Command& command, const catalog::Address& address) {
  if (command.events != nullptr && !command.events->running.first_found) command.events->running.first_found = address;
}

void note_dropped(const Command& command, const catalog::Address& address, bool is_original,
                  bool is_ordinary_dependent) {
  if (command.events == nullptr || address.object_class == catalog::ObjectClass::amendment) return;
  EventLog::Dropped dropped{address, identify(command, address), {}, is_original, is_ordinary_dependent};
  Oid schema = dropped.identity.schema;
  if (is_part(address) && address.object_class != catalog::ObjectClass::rule)
    schema = command.catalog.objects().find_holder(address.oid)->schema;
  if (schema != oid::none) {
    dropped.is_temporary = command.catalog.get<catalog::Schema>(schema).is_temporary;
    if (dropped.is_temporary && schema != command.catalog.temporary_schema()) return;
    dropped.schema = shown_schema_name(command, schema);
  }
  if (address.column != 0) dropped.identity.name.clear();
  command.events->dropped.push_back(std::move(dropped));
}

void note_rewrite(const Command& command, Oid table, RewriteReason reason) {
  if (command.events != nullptr) command.events->rewrites[table] |= static_cast<std::int32_t>(reason);
}

}  // namespace pgwisp::ddl
