#pragma once

#include "sql/plan/ordering.h"

/// Asks the joins of a block for as much of an order as they can give, and as is worth having.
namespace pgwisp::plan {

/// The keys may read what later stages compute. The result has some of the first of them, or none.
OrderedPath from_path(const JoinGroup& from, const ExprList& conjuncts, const WantedOrder& wanted, Planner& planner);

/// A stage that makes one row of all those with equal keys.
struct GroupingStage {
  const ExprList& keys;
  /// The order of rows that lets it stream, and the number of its own rows that are wanted.
  WantedOrder streams_in;
  /// What is sorted if the rows come in no order.
  enum Sorted : std::uint8_t { nothing, groups, rows };
  Sorted sorts = nothing;
};

OrderedPath from_path(const JoinGroup& from, const ExprList& conjuncts, const GroupingStage& stage, Planner& planner);

}  // namespace pgwisp::plan
