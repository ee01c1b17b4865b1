#pragma once

#include <functional>

#include "sql/plan/planner.h"

namespace pgwisp::plan {

/// The `TableRegisters::pruning` that keeps every partition, or with ONLY none; null unless the table is partitioned.
std::shared_ptr<const Pruning> first_pruning(const TableRegisters& table, RelationUse use, bool only, Planner& planner);

/// The path that `find_path` gives for a partitioned table, whose scans pass over what the conjuncts rule out.
std::optional<Path> pruned_path(const JoinItem& item, const ExprList& conjuncts, Planner& planner,
                                const std::function<std::optional<Path>(const JoinItem&)>& find_path);

}  // namespace pgwisp::plan
