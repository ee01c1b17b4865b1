#pragma once

#include "catalog/objects/routine.h"

/// PostgreSQL puts the body of a simple SQL function in place of a call. That shows: the body decides whether the call
/// is immutable, and no error's context names the function.
namespace pgwisp {

class StatementContext;

/// Whether calls of the routine, whose only statement is `body`, give way to that.
bool is_inlinable(const catalog::Routine& routine, const bound::Query& body, StatementContext& context);

}  // namespace pgwisp
