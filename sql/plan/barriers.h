#pragma once

#include "sql/plan/planner.h"

namespace pgwisp::plan {

/// Whether the condition may be tested on rows that the item hides. It may unless something that is not leakproof, and
/// so could tell of its arguments by an error or an effect, depends on those rows.
bool may_pass_barrier(const bound::Expr& condition, const JoinItem& item, const Planner& planner);

}  // namespace pgwisp::plan
