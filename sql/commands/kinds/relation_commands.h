#pragma once

#include "sql/commands/kinds/kind_commands.h"

namespace pgwisp::ddl {

/// Finds and locks the relation that is named, or whose column or part is; null if it is missing.
const Relation* open_named_relation(const Lookup& lookup);
/// Claims a name for the relation and its row type, in its own schema or another, and gives it to them.
void place_relation(Command& command, const Relation& relation, Oid schema, std::string_view name);

}  // namespace pgwisp::ddl
