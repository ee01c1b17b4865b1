#pragma once

#include "sql/plan/logical.h"
#include "sql/plan/planner.h"

namespace pgwisp::plan {

/// Searches a table and each of its descendants by itself, as each has its own indexes. Nothing if the table has no
/// descendants, or that would be no cheaper than reading them all.
std::optional<Path> children_path(const TableRegisters& table, const ExprList& conjuncts, Planner& planner);

}  // namespace pgwisp::plan
