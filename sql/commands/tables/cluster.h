#pragma once

#include "sql/commands/command.h"

/// CLUSTER, and the marks that single out one of a table's indexes.
namespace pgwisp::ddl {

/// Raises 42704 if there is no such index, and 42809 if it is not the table's.
const Relation& index_of_table(const Command& command, const Relation& table, std::string_view name);
/// Sets the flag on one index, unless that is none, and clears it on the others.
void mark_index(Command& command, Oid table, Oid marked, bool catalog::IndexDefinition::* flag);
void require_clusterable(const Relation& index);

}  // namespace pgwisp::ddl
