#pragma once

#include "sql/plan/join_path.h"

namespace pgwisp::plan {

/// With `wanted` keys, the path is ordered if it can be.
Path set_operation_path(const SetOperationSource& source, const ExprList& conjuncts, const WantedOrder& wanted,
                        Planner& planner);

}  // namespace pgwisp::plan
