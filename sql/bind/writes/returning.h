#pragma once

#include "sql/bind/scope.h"

namespace pgwisp::binding {

/// `target` is the range variable of the relation that is written.
void bind_returning(Scope& scope, const RangeVariable& target, const syntax::Write& write);
/// MERGE_ACTION().
ExprPtr bind_merge_action_call(const Scope& scope, int location);

}  // namespace pgwisp::binding
