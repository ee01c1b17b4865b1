#pragma once

#include "sql/plan/join_path.h"

namespace pgwisp::plan {

/// Plans a block up to its LIMIT; `block.outputs` can be evaluated on each of the path's rows.
Path block_path(const Block& block, Planner& planner, double wanted_rows = WantedOrder().rows);

/// Plans a block that puts its outputs in `columns`, and gives only rows for which the conjuncts hold.
/// Those are tested as deep inside as they can be. With `wanted` keys, the path is ordered if it can be.
Path block_path(const Block& block, const Columns& columns, const ExprList& conjuncts, Planner& planner,
                const WantedOrder& wanted = {});

}  // namespace pgwisp::plan
