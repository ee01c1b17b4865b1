#pragma once

#include "sql/plan/planner.h"

namespace pgwisp::plan {

/// The cheapest index scan for the conjuncts. With `order` keys it is one that gives that order, and
/// otherwise one that the conjuncts narrow. `skips_nulls` leaves out the rows whose first key is NULL.
std::optional<Path> index_path(const TableRegisters& table, const ExprList& conjuncts,
                               std::span<const bound::SortKey> order, Planner& planner, bool skips_nulls = false);

/// The cheapest index scan that the conjuncts narrow, and that may give more rows than they allow: of those that the
/// index does not answer, it tests only the ones that `cannot_fail`.
std::optional<Path> candidates_path(const TableRegisters& table, const ExprList& conjuncts, Planner& planner);

/// Whether the condition only compares registers, constants and parameters, and so may be tested out of turn.
bool cannot_fail(const bound::Expr& condition, const Planner& planner);

}  // namespace pgwisp::plan
