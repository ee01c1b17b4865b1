#pragma once

#include "sql/plan/joins/candidates.h"

namespace pgwisp::plan::joins {

/// Makes the nodes of a chosen candidate. Unless the tables `are_small`, loops that may run long can turn to hashing.
Path assemble(const Subset& subset, const Candidate& candidate, Graph& graph, Pricing& pricing,
              const WantedOrder& wanted, bool are_small);

}  // namespace pgwisp::plan::joins
