#pragma once

#include "sql/commands/command.h"

/// The actions of ALTER TABLE on a constraint that exists. The table is locked.
namespace pgwisp::ddl {

void alter_constraint(Command& command, const Relation& table, const ast::Constraint& written, bool only);
void validate_constraint(Command& command, const Relation& table, const Constraint& constraint, bool only);
void drop_constraint(Command& command, const Relation& table, const Constraint& constraint, bool only, bool cascade);

}  // namespace pgwisp::ddl
