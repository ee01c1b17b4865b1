#pragma once

#include "catalog/bound/query.h"
#include "sql/exec/operators/columns.h"
#include "sql/exec/operators/operator.h"

namespace pgwisp::exec {

/// Reads a transition table of the trigger that is running when the plan's run begins.
OperatorPtr make_transition_scan(bound::TransitionSource source, Columns columns);

}  // namespace pgwisp::exec
