#pragma once

#include "sql/plan/planner.h"

/// What can be taken out of an OR, so that it can be a join's key or a table's filter.
namespace pgwisp::plan::joins {

/// Makes a conjunct of whatever every alternative of an OR requires: `(a AND b) OR (a AND c)` gives `a` and `b OR c`.
void factor_disjunctions(ExprList& conjuncts, const Planner& planner);

/// What a conjunct requires of the item alone, if it is an OR whose every alternative requires something; or null.
ExprPtr implied_filter(const bound::Expr& conjunct, const JoinItem& item, const Planner& planner);

}  // namespace pgwisp::plan::joins
