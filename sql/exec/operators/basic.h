#pragma once

#include "catalog/bound/query.h"
#include "sql/exec/operators/operator.h"

/// The operators that pass rows on one by one.
namespace pgwisp::exec {

/// One row with no columns.
OperatorPtr make_single_row();
/// Row after row of expressions, into the registers from `first`.
OperatorPtr make_values(std::vector<bound::ExprList> rows, Slot first);

OperatorPtr make_filter(OperatorPtr input, bound::ExprList conjuncts);
/// Tests conjuncts that read nothing of the input once at each start, and leaves the input alone if they fail.
OperatorPtr make_gate(OperatorPtr input, bound::ExprList conjuncts);
/// Computes those of the values that are read, and all if `keeps_unread`.
OperatorPtr make_project(OperatorPtr input, std::vector<Computed> values, bool keeps_unread = false);
/// The rows of each input in turn. All of them set the same registers.
OperatorPtr make_append(std::vector<OperatorPtr> inputs);

struct LimitClause {
  /// Either may be null.
  bound::ExprPtr offset;
  bound::ExprPtr count;
  /// WITH TIES: the keys in which further rows must equal the last.
  bound::ExprList tie_keys;
  /// A register for the number of rows that are wanted of the input, or NULL; -1 if nothing reads it.
  Slot wanted_rows = -1;
};
OperatorPtr make_limit(OperatorPtr input, LimitClause clause);

/// The first row with each value of the keys.
OperatorPtr make_distinct(OperatorPtr input, bound::ExprList keys);

}  // namespace pgwisp::exec
