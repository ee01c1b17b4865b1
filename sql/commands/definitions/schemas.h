#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// Raises an error unless the user may create schemas, and the name is not reserved.
void require_right_to_name_schema(const Command& command, std::string_view name);

}  // namespace pgwisp::ddl
