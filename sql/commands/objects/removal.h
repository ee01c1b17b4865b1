#pragma once

#include "catalog/kinds/dependencies.h"
#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// What becomes of the objects that need a dropped one, other than those that are dropped with it anyway.
enum class Dependents : std::uint8_t { refuse, drop, drop_quietly };

inline Dependents dependents_if(bool cascade) { return cascade ? Dependents::drop : Dependents::refuse; }

/// Locks and drops objects, columns, constraints or defaults, with their stores. Raises 2BP01 if it may not.
void remove(Command& command, const std::vector<catalog::Address>& targets, Dependents dependents);

/// Drops exactly these, which are locked and include all that depends on them.
void erase_objects(Command& command, const std::vector<catalog::Address>& doomed);

}  // namespace pgwisp::ddl
