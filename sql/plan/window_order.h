#pragma once

#include "sql/plan/ordering.h"

namespace pgwisp::plan {

struct SortedWindow {
  const WindowStage* stage;
  /// Those of its partition, and then those of its ORDER BY.
  SortKeys keys;
};

/// The block's windows, in the turn in which PostgreSQL computes them. Those that can share a sort are neighbours, and
/// one that has the block's own order comes last.
std::vector<SortedWindow> windows_in_turn(const Block& block);

}  // namespace pgwisp::plan
