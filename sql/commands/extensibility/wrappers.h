#pragma once

#include "sql/commands/command.h"

/// Users' routines whose work a built-in does. No library is ever loaded.
namespace pgwisp::ddl {

/// Finds what the `library` and `source` of a function in the language internal or c name.
void wrap_builtin(Command& command, catalog::Routine& routine);
/// Finds the built-in aggregate that is made of the functions of one whose state is of type `internal`.
void wrap_builtin_aggregate(const Command& command, catalog::Routine& aggregate);

}  // namespace pgwisp::ddl
