#pragma once

#include "sql/plan/planner.h"

namespace pgwisp::plan {

/// With `enable_seqscan` off, PostgreSQL must answer a query of one table in the order of a distance from an index that
/// has that order, and so misses the rows that the index does not hold. This gives those that it does hold, unsorted.
/// `pushed` are further conjuncts.
std::optional<Path> distance_index_path(const Block& block, const ExprList& pushed, Planner& planner);

}  // namespace pgwisp::plan
