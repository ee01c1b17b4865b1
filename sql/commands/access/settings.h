#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// Applies a SET or RESET clause to the settings of a role, a database or a routine.
void apply_setting(Command& command, std::vector<catalog::Option>& settings, const syntax::SetVariable& clause);

}  // namespace pgwisp::ddl
