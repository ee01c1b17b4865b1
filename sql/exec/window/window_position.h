#pragma once

#include <array>
#include <cstdint>

#include "types/builtin.h"

namespace pgwisp::exec {

class Sorter;

/// Rows of a partition, counted from its start; `end` is past the last.
struct RowRange {
  std::int64_t begin = 0;
  std::int64_t end = 0;
};

/// Where the current row stands in its partition.
struct WindowPosition {
  const Sorter* rows = nullptr;
  std::size_t partition_start = 0;
  std::int64_t partition_size = 0;
  std::int64_t current = 0;
  /// The rows that sort as equal to the current one, and the number of such groups before them.
  RowRange peers;
  std::int64_t peer_group = 0;
  /// The frame, in the pieces that EXCLUDE leaves; some are empty.
  std::array<RowRange, 3> frame;

  const Datum* row(std::int64_t position) const;
};

}  // namespace pgwisp::exec

namespace pgwisp {

struct WindowOps {
  /// The furthest that it looks ahead. An offset is the second argument, or else 1.
  enum Reach : std::uint8_t { current_row, offset_behind, offset_ahead, frame, partition };

  /// The function's arguments are in each row from column `arguments`.
  Datum (*compute)(const exec::WindowPosition& position, std::size_t arguments);
  Reach reach;
};

}  // namespace pgwisp
