#pragma once

#include "sql/commands/kinds/kind_commands.h"

namespace pgwisp::ddl {

/// A user's type. Any word but TYPE asks for a domain.
Target find_type_target(const Lookup& lookup);

}  // namespace pgwisp::ddl
