#pragma once

#include "sql/commands/command.h"

/// The parameters and the result of a user's routine.
namespace pgwisp::ddl {

SqlError invalid_definition(std::string_view why);

void bind_parameters(Command& command, catalog::Routine& routine, syntax::List<ast::RoutineParameter> parameters);
/// Raises 42P13 unless the routine's inputs tell what the type stands for.
void require_known_result(const catalog::Routine& routine, Oid result);
/// Fills them in, or raises 42P13.
void bind_signature(Command& command, catalog::Routine& routine, const ast::CreateRoutine& statement);
/// Raises an error unless every call of `old` is a call of `replacement` with the same type.
void require_compatible_signature(const catalog::Routine& old, const catalog::Routine& replacement);

}  // namespace pgwisp::ddl
