#pragma once

#include "catalog/kinds/dependencies.h"
#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// What becomes of the objects that need a dropped one, other than those that are dropped with it anyway.
/// What is done quietly is no news to the client or to event triggers.
enum class Dependents : std::uint8_t { refuse, drop, refuse_quietly, drop_quietly };

inline Dependents dependents_if(bool cascade) { return cascade ? Dependents::drop : Dependents::refuse; }

/// Locks and drops objects, columns, constraints or defaults, with their stores. Raises 2BP01 if it may not.
void remove(Command& command, const std::vector<catalog::Address>& targets, Dependents dependents);

/// Raises 42501 unless the user controls the object or owns its schema, and 2BP01 if it is built in.
void require_right_to_drop(const Command& command, const Object& object);
/// The 2BP01 error for a built-in object.
SqlError required_by_system(const Command& command, const catalog::Address& address);

}  // namespace pgwisp::ddl
