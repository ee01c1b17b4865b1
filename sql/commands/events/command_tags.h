#pragma once

#include <string_view>

/// The tags are in upper case.
namespace pgwisp::ddl {

bool fires_event_triggers(std::string_view tag);
bool may_rewrite_table(std::string_view tag);
/// Whether any statement of PostgreSQL's has it.
bool is_command_tag(std::string_view tag);

}  // namespace pgwisp::ddl
