#pragma once

#include "sql/routines/text_query.h"
#include "types/containers/record.h"
#include "types/define.h"
#include "types/value_io.h"

namespace pgwisp::tablefunc {

using Cell = TextQuery::Cell;

/// The rows of a function whose columns its caller declares. They are kept as text, in the frame's arena, and read as
/// those columns' types as they are asked for.
class DeclaredRows {
 public:
  /// Raises 0A000 if no columns were declared.
  explicit DeclaredRows(CallFrame& frame);

  std::size_t width() const { return columns_.size(); }
  const Field& column(std::size_t index) const { return *columns_[index]; }
  /// A new row of NULLs, to be filled in.
  std::span<Cell> add();

  std::optional<Record> next(Arena& arena);

 private:
  CallFrame& frame_;
  std::span<const Field> fields_;
  /// Those that were not dropped.
  std::vector<const Field*> columns_;
  RecordLayout layout_;
  std::vector<std::span<Cell>> rows_;
  std::size_t next_row_ = 0;
};

}  // namespace pgwisp::tablefunc
