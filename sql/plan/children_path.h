#pragma once

#include "sql/plan/join_path.h"

namespace pgwisp::plan {

/// Searches a table and each of its descendants by itself, as each has its own indexes. Nothing if the table has no
/// descendants, or that would be no cheaper than reading them all. With `wanted` keys, it merges them in that order or
/// gives nothing.
std::optional<Path> children_path(const TableRegisters& table, const ExprList& conjuncts, const WantedOrder& wanted,
                                  Planner& planner);

}  // namespace pgwisp::plan
