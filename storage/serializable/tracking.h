#pragma once

#include <vector>

#include "storage/btree/key_order.h"
#include "storage/rows/version_heap.h"
#include "storage/transaction.h"

/// How reads and writes reach the `ConflictGraph`. Below SERIALIZABLE, all of it does nothing.
namespace pgwisp::storage {

class OrderedIndex;

/// Follows one read. Say what will be read, test versions under the latch, and then `finish`. Only `sees` may be
/// called with a latch held.
class ReadTracker {
 public:
  explicit ReadTracker(const Snapshot& snapshot);

  void read_table(StoreId table);
  void read_range(const OrderedIndex& index, const Probe& low, const Probe& high);
  /// Call it after finding rows in a range.
  void read_rows(const Table& table, std::span<const RowId> rows);
  /// Whether the snapshot sees the version. Notes any write to it that the snapshot misses.
  bool sees(const Version& version);
  /// May raise 40001.
  void finish();

 private:
  const Snapshot& snapshot_;
  SerializableTransaction* node_;
  std::vector<Stamp> missed_;
  bool saw_versions_ = false;
};

/// Call these after a write, with no latch held; they may raise 40001. `replaced` is `no_row` for an insert.
void track_row_write(Transaction& transaction, StoreId table, RowId replaced);
void track_key_write(Transaction& transaction, const OrderedIndex& index, const Probe& key);
void track_drop(Transaction& transaction, StoreId table);

}  // namespace pgwisp::storage
