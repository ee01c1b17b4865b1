#pragma once

#include "sql/plan/planner.h"

namespace pgwisp::plan {

/// Whether `conclusion` is true of every row of which all the `premises` are. They have been lowered, so what is
/// constant is folded. It finds the proofs that PostgreSQL finds and no others, since ON CONFLICT is refused without
/// one.
bool implies(const ExprList& premises, const ExprPtr& conclusion, const Planner& planner);

}  // namespace pgwisp::plan
