#pragma once

#include "sql/plan/planner.h"

namespace pgwisp::plan {

/// The cheapest way to answer one OR among the conjuncts by an index search for each of its alternatives, if that beats
/// testing the OR on every row of the table.
std::optional<Path> index_union_path(const TableRegisters& table, const ExprList& conjuncts, Planner& planner);

}  // namespace pgwisp::plan
