#pragma once

#include "sql/plan/planner.h"

namespace pgwisp::plan {

/// The cheapest index scan for the conjuncts. With `order` keys it is one that gives that order, and
/// otherwise one that the conjuncts narrow. `skips_nulls` leaves out the rows whose first key is NULL.
std::optional<Path> index_path(const TableRegisters& table, const ExprList& conjuncts,
                               std::span<const bound::SortKey> order, Planner& planner, bool skips_nulls = false);

}  // namespace pgwisp::plan
