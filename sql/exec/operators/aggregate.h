#pragma once

#include "catalog/bound/query.h"
#include "sql/exec/operators/operator.h"

namespace pgwisp::exec {

OperatorPtr make_aggregate(OperatorPtr input, Grouping grouping, bool is_sorted = false);

/// A frame for the call with its direct arguments compiled; the caller fills in the others.
PlannedCall compile_open_call(const GroupCall& call, Scratch scratch, Compiler& compiler);

}  // namespace pgwisp::exec
