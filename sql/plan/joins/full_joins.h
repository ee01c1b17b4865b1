#pragma once

#include "sql/plan/planner.h"

namespace pgwisp::plan::joins {

/// Marks those of the planner's unequal full joins in the group that PostgreSQL would make left or inner joins of,
/// since some condition above them drops the rows that they make up for one side.
void note_reduced_full_joins(const JoinGroup& group, ExprList conjuncts, Planner& planner);

}  // namespace pgwisp::plan::joins
