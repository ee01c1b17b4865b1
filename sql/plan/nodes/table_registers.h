#pragma once

#include "catalog/store_set.h"
#include "sql/plan/nodes/columns.h"

namespace pgwisp::plan {

struct Pruning;

/// The registers of one use of a table: its columns, then what else there is to know of the row.
struct TableRegisters {
  static constexpr int extra_count = 8;

  /// For the number of a column or of a system column.
  Slot column(int number) const { return number > 0 ? first + number - 1 : first + column_count - number + 1; }
  /// These two are never NULL for a real row. See `RowLoader` for what they hold.
  Slot row_id() const { return first + column_count; }
  Slot stored_row() const { return first + column_count + 1; }
  Slot end() const { return first + column_count + extra_count; }
  bool holds(Slot slot) const { return slot >= first && slot < end(); }

  const catalog::Relation* relation = nullptr;
  Slot first = 0;
  int column_count = 0;
  /// Those of the relation's stores that this use means.
  catalog::StoreSet stores;
  /// Of a partitioned table: which of them a scan need read.
  std::shared_ptr<const Pruning> pruning;
};

}  // namespace pgwisp::plan
