#pragma once

#include "catalog/bound/query.h"
#include "sql/exec/operators/operator.h"
#include "sql/exec/vocabulary.h"

namespace pgwisp::exec {

OperatorPtr make_transition_scan(bound::TransitionSource source, Columns columns);

}  // namespace pgwisp::exec
