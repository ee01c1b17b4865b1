#pragma once

#include "sql/commands/kinds/kind_commands.h"

namespace pgwisp::ddl {

/// A key and its index always have one name.
void rename_table_constraint(Command& command, const Relation& table, const Constraint& constraint,
                             std::string_view name);

}  // namespace pgwisp::ddl
