#pragma once

#include "sql/plan/join_path.h"

namespace pgwisp::plan {

/// The rows of one item of `group` for which the conjuncts hold; they may read registers from outside it.
/// With `wanted` keys, the path is ordered if it can be.
Path source_path(const JoinItem& item, const JoinGroup& group, const ExprList& conjuncts, const WantedOrder& wanted,
                 Planner& planner);
/// The same if it can be in the order of the keys, and else nothing. They read only the item and outer queries.
std::optional<Path> ordered_source_path(const JoinItem& item, const JoinGroup& group, const ExprList& conjuncts,
                                        const WantedOrder& wanted, Planner& planner);

}  // namespace pgwisp::plan
