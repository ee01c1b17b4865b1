#pragma once

#include "sql/plan/ordering.h"

namespace pgwisp::plan {

/// Plans a grouped block up to its HAVING. `pushed` must hold of the groups too, and `wanted` is of what they give.
OrderedPath grouping_path(const Block& block, const ExprList& pushed, const WantedOrder& wanted, Planner& planner);

/// The path with each row repeated for each result of the set-returning calls.
Path with_sets(Path path, const SetLevels& levels);

}  // namespace pgwisp::plan
