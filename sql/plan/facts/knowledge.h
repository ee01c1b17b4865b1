#pragma once

#include <memory>
#include <optional>

#include "sql/eval/compiler.h"
#include "sql/plan/nodes/table_registers.h"

namespace pgwisp::plan {

class Estimator;

/// The parameters of the run that a plan is wanted for. They guide its estimates, but it must be right for any.
struct LikelyValues {
  std::span<const Datum> parameters;
  /// They also count in conditions that can only be tried on the sample, row by row.
  bool are_tried = false;
};

/// What a statement's estimates start from. Nothing is read from a table until an estimate needs it.
struct Knowledge {
  /// The stored tables, in the order of their registers.
  std::vector<TableRegisters> tables;
  /// One of them is large enough for facts to repay their cost.
  bool has_large_table = false;
  /// What the outputs of subqueries and the keys of groups hold, from the first large table on.
  std::vector<eval::Computed> origins;
  std::optional<LikelyValues> likely;
  /// Made on first use.
  mutable std::shared_ptr<Estimator> estimator;
};

}  // namespace pgwisp::plan
