#pragma once

#include "sql/commands/command.h"

/// What a change to a type means for the tables and indexes that hold its values.
namespace pgwisp::ddl {

/// A stored column whose values hold the type, at any depth; its table is null if there is none.
std::pair<const Relation*, const Column*> find_stored_use(const Command& command, Oid type);
/// Raises 0A000 if a stored column holds rows of the relation, which a rewrite would leave behind.
void require_row_type_unused(const Command& command, const Relation& relation);
/// Call it once the composite type has lost a field. It locks and rewrites whatever stores the type's values.
void forget_dropped_fields(Command& command, Oid type);

}  // namespace pgwisp::ddl
