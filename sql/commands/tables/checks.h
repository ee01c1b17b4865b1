#pragma once

#include "sql/commands/tables/constraints.h"

/// CHECK constraints of tables, which children inherit and merge by name.
namespace pgwisp::ddl {

void add_checks(Command& command, Oid table, const std::vector<const ast::Constraint*>& constraints, Adding adding);
/// Appends a check to a copy of a description, without validating rows. False if it became one with a check that the
/// table has, of which at least one must be inherited.
bool merge_check(Command& command, Relation& table, Constraint check);

// These two serve NOT NULL constraints too.

void validate_in_family(Command& command, Oid table, const Constraint& constraint, bool only);
/// The children that have it from this table alone lose it too, or with `only` keep it as their own.
void drop_in_family(Command& command, const Relation& table, const Constraint& constraint, bool only);

}  // namespace pgwisp::ddl
