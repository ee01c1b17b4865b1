#pragma once

#include "storage/row.h"

namespace pgwisp::storage {

class Snapshot;
class Table;

/// Reads the rows that a snapshot sees, in the order in which they were written. Like `RangeScan`, it
/// allocates nothing, holds no latch between calls, and serves interrupts.
class TableScan {
 public:
  TableScan(const Table& table, const Snapshot& snapshot) : table_(&table), snapshot_(&snapshot) {}

  /// Fills the batch, perhaps partly, and returns the number of rows; 0 only at the end.
  std::size_t next(RowBatch batch);
  void restart() { position_ = no_row; }

 private:
  template <class Filter>
  std::size_t read(RowBatch batch, Filter&& filter);

  const Table* table_;
  const Snapshot* snapshot_;
  RowId position_ = no_row;
  RowId end_ = no_row;
};

}  // namespace pgwisp::storage
