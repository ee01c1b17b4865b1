#pragma once

#include "sql/commands/command.h"

/// The parameters and the result of a user's routine.
namespace pgwisp::ddl {

SqlError invalid_definition(std::string_view why);

/// Fills them in, or raises 42P13.
void bind_signature(Command& command, catalog::Routine& routine, const ast::CreateRoutine& statement);
/// Raises an error unless every call of `old` is a call of `replacement` with the same type.
void require_compatible_signature(const catalog::Routine& old, const catalog::Routine& replacement);

}  // namespace pgwisp::ddl
