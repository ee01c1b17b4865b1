#pragma once

#include "catalog/bound/query.h"
#include "sql/exec/operators/operator.h"

namespace pgwisp::exec {

/// A call of an aggregate or a window function, and the register for its result.
struct GroupCall {
  Slot slot = 0;
  Oid function = oid::none;
  Oid result_type = oid::none;
  Oid collation = oid::none;
  /// Of an ordered-set aggregate: read once for each group, when its keys are in their registers.
  bound::ExprList direct_arguments;
  bound::ExprList arguments;
  std::vector<bound::SortKey> order;
  bound::ExprPtr filter;
  bool distinct = false;
  bool variadic_array = false;
};

struct Grouping {
  /// GROUPING(...): a register with one bit for each of these keys, set if the row's set leaves it out.
  struct Mask {
    Slot slot;
    std::vector<int> keys;
  };

  std::vector<Computed> keys;
  /// Indexes into `keys`. A plain GROUP BY has one set of them all.
  std::vector<std::vector<int>> sets;
  /// Values that the keys determine, taken from each group's first row.
  std::vector<Computed> dependents;
  std::vector<GroupCall> aggregates;
  std::vector<Mask> masks;
};

/// Groups by hashing, and gives each set's groups in order of first appearance.
OperatorPtr make_aggregate(OperatorPtr input, Grouping grouping);

/// A frame for the call with its direct arguments compiled; the caller fills in the others.
PlannedCall compile_open_call(const GroupCall& call, Scratch scratch, Compiler& compiler);

}  // namespace pgwisp::exec
