#pragma once

#include <optional>
#include <vector>

#include "sql/eval/function_info.h"
#include "sql/exec/operators/aggregate_state.h"
#include "sql/exec/window/window_position.h"

namespace pgwisp::exec {

/// Adds any range of a partition to an aggregate in logarithmic time, where its result for some rows can stand in for
/// those rows, as that of `max` can. It remembers the results for blocks of 8 rows, of 64, and so on.
class BlockTotals {
 public:
  /// Null for an aggregate of another kind. It lives in the arena.
  static BlockTotals* of(const eval::Callable& function, Arena& arena);

  BlockTotals(const AggregateOps& ops, Arena& arena) : block_state_(ops, arena) {}

  /// The partition's rows have the argument, and then perhaps the filter, from `column` on.
  void start_partition(const WindowPosition& at, std::size_t column, bool has_filter);
  void add(RowRange rows, AggregateState& state, CallFrame& frame);

 private:
  static constexpr int level_bits = 3;

  /// Level 0 has the rows themselves. A block is computed once a frame covers it, so it raises no error of its own.
  Datum total_of(int level, std::int64_t block, CallFrame& frame);

  AggregateState block_state_;
  const WindowPosition* at_ = nullptr;
  std::size_t column_ = 0;
  bool has_filter_ = false;
  /// From level 1 up.
  std::vector<std::vector<std::optional<Datum>>> levels_;
  Arena values_;
};

}  // namespace pgwisp::exec
