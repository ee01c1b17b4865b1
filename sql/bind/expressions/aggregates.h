#pragma once

#include "sql/bind/expressions/calls.h"

namespace pgwisp::binding {

/// Finishes a call of an aggregate or a window function. `set_call_before` is `last_set_call` from before it.
ExprPtr bind_aggregate(Scope& scope, const syntax::Call& call, ResolvedCall resolved, const ExprPtr& set_call_before);
ExprPtr bind_grouping_call(Scope& scope, const syntax::Grouping& grouping);

}  // namespace pgwisp::binding
