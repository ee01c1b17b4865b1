#pragma once

#include "sql/plan/planner.h"

/// Searches that turn to a hash table once they have cost as much as building one, so that no wrong estimate of how
/// often they run, or of what an index finds, makes them quadratic.
namespace pgwisp::plan::joins {

/// Whether a plan may have two paths for the source, and run both.
bool may_run_twice(const JoinItem& item, const Planner& planner);

/// `search` gives those rows of `all` that have the keys and satisfy the conjuncts. It is given up once it has cost
/// `patience` times what hashing them does.
Path with_fallback(const Path& search, const Path& all, node::HashJoin join, double patience, const Planner& planner);

}  // namespace pgwisp::plan::joins
