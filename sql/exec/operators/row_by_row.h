#pragma once

#include "catalog/bound/query.h"
#include "sql/exec/operators/operator.h"

/// The operators that pass rows on one by one.
namespace pgwisp::exec {

OperatorPtr make_values(std::vector<bound::ExprList> rows, Slot first);

OperatorPtr make_filter(OperatorPtr input, bound::ExprList conjuncts);
OperatorPtr make_gate(OperatorPtr input, bound::ExprList conjuncts);
OperatorPtr make_project(OperatorPtr input, std::vector<Computed> values, bool keeps_unread = false);
OperatorPtr make_append(std::vector<OperatorPtr> inputs);

OperatorPtr make_limit(OperatorPtr input, LimitClause clause);

OperatorPtr make_distinct(OperatorPtr input, bound::ExprList keys, bool is_sorted = false);

}  // namespace pgwisp::exec
