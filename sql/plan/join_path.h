#pragma once

#include "sql/plan/planner.h"

namespace pgwisp::plan {

/// An order that would spare a sort, and how many rows will be read in it.
struct WantedOrder {
  std::span<const bound::SortKey> keys;
  double rows = std::numeric_limits<double>::infinity();
};

/// Orders the group's joins and chooses how to do each. `more_conjuncts` must hold too.
Path join_path(const JoinGroup& group, const ExprList& more_conjuncts, const WantedOrder& wanted, Planner& planner);

}  // namespace pgwisp::plan
