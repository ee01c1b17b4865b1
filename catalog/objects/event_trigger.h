#pragma once

#include "catalog/objects/object.h"
#include "catalog/objects/trigger.h"

namespace pgwisp::catalog {

enum class DdlEvent : std::uint8_t { command_start, command_end, drop, table_rewrite, login };
inline constexpr std::string_view ddl_event_names[] = {"ddl_command_start", "ddl_command_end", "sql_drop",
                                                       "table_rewrite", "login"};
constexpr std::string_view event_name(DdlEvent event) { return ddl_event_names[static_cast<std::size_t>(event)]; }

struct EventTrigger : ObjectOf<ObjectKind::event_trigger> {
  DdlEvent event = DdlEvent::command_start;
  Oid function = oid::none;
  Firing firing = Firing::origin;
  /// The command tags that it fires for, in upper case; empty for all.
  std::vector<std::string> tags;
};

}  // namespace pgwisp::catalog
