#pragma once

#include "sql/plan/planner.h"

namespace pgwisp::plan {

/// The cheapest search of an index of tokens or boxes that the conjuncts narrow, unless `rival` is no dearer.
std::optional<Path> search_scan_path(const TableRegisters& table, const ExprList& conjuncts, Planner& planner,
                                     std::optional<Path> rival);

/// The same for a search that may give more rows than the conjuncts allow: see `IndexPaths::candidates`.
std::optional<Path> search_candidates_path(const TableRegisters& table, const ExprList& conjuncts, Planner& planner,
                                           std::optional<Path> rival);

}  // namespace pgwisp::plan
