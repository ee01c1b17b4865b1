#pragma once

#include "sql/commands/command.h"

/// What the statements that define operators, casts, aggregates, classes and base types share.
namespace pgwisp::ddl {

/// These two raise 42601 for a value of another kind.
catalog::QualifiedName name_in_option(const syntax::Option& option);
syntax::TypeName type_in_option(const syntax::Option& option);
/// PostgreSQL only warns of one that it does not know.
void warn_of_unknown_option(const Command& command, std::string_view subject, const syntax::Option& option);

/// The function or aggregate with exactly these inputs; null if there is none. Raises 0A000 if only PostgreSQL has it.
const catalog::Routine* find_exact_function(const Command& command, const catalog::QualifiedName& name,
                                            std::span<const Oid> inputs);
/// The same, but raises 42883.
const catalog::Routine& exact_function(const Command& command, const catalog::QualifiedName& name,
                                       std::span<const Oid> inputs);
/// Such as "f(integer, text)".
std::string spell_call(const Command& command, const catalog::QualifiedName& name, std::span<const Oid> inputs);
void require_execute(const Command& command, const catalog::Routine& routine);

/// Raises 42501, with "must be superuser to" before the action.
void require_superuser_to(const Command& command, std::string_view action);
void require_owner_of_either(const Command& command, Oid type, Oid other_type);

}  // namespace pgwisp::ddl
