#pragma once

#include <vector>

#include "catalog/bound/query.h"
#include "sql/exec/compiler.h"
#include "sql/exec/vocabulary.h"
#include "sql/exec/window/window_position.h"

namespace pgwisp::exec {

/// A window's frame clause, compiled.
struct FramePlan {
  struct Bound {
    bound::FrameBound::Kind kind = bound::FrameBound::current_row;
    bool has_offset = false;
    Program offset;
    PlannedCall in_range;
  };

  FramePlan() = default;
  FramePlan(const bound::Window& window, Scratch offset_scratch, Scratch row_scratch, Compiler& compiler);

  bound::Window::Unit unit = bound::Window::range;
  bound::Window::Exclusion exclusion = bound::Window::no_others;
  Bound start;
  Bound end;
  /// The ORDER BY keys, and the column of the first in each row.
  KeyOrders order;
  std::size_t order_column = 0;
};

/// Follows the peers and the frame of each row of a partition in turn.
class FrameFinder {
 public:
  FrameFinder(const FramePlan& plan, Run& run) : plan_(plan), run_(run) {}

  /// Evaluates and checks the offsets.
  void start();
  void start_partition(const WindowPosition& at);
  /// Sets the peers and the frame for `at.current`, which has advanced by one.
  void locate(WindowPosition& at);

 private:
  Datum offset_of(const FramePlan::Bound& bound, std::string_view side);
  std::int64_t find_edge(const WindowPosition& at, bool is_end);
  std::int64_t find_range_edge(const WindowPosition& at, bool is_end);

  const FramePlan& plan_;
  Run& run_;
  /// These two are indexed by whether the edge is the frame's end.
  std::array<Datum, 2> offsets_{};
  std::array<std::int64_t, 2> range_edges_{};
  /// Where each group of peers starts, and then the partition's size.
  std::vector<std::int64_t> group_starts_;
};

}  // namespace pgwisp::exec
