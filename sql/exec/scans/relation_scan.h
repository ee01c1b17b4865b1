#pragma once

#include "catalog/store_set.h"
#include "storage/indexes/range_scan.h"
#include "storage/table_scan.h"

/// The one way in which statements read a relation's stored rows: store after store, each row with the columns of its
/// own store, from which `whole_row` and `RowLoader` take the relation's. The set must be locked, and outlive the scan.
namespace pgwisp {

/// Reads every row.
class RelationScan {
 public:
  RelationScan(const catalog::StoreSet& stores, const catalog::Transaction& catalog, const storage::Snapshot& snapshot)
      : members_(stores.members()), catalog_(catalog), snapshot_(snapshot) {
    open(0);
  }

  void restart() {
    if (place_ != 0) open(0);
    if (scan_) scan_->restart();
  }
  /// Fills the batch, perhaps partly, and returns the number of rows; 0 only at the end.
  std::size_t next(storage::RowBatch batch);

 private:
  void open(std::size_t place);

  const std::span<const catalog::StoreSet::Member> members_;
  const catalog::Transaction& catalog_;
  const storage::Snapshot& snapshot_;
  std::size_t place_ = 0;
  /// None if the set is empty.
  std::optional<storage::TableScan> scan_;
};

/// Reads a range of each store of `StoreSet::ordered_index`. Only the rows of one store are in order.
class RelationRangeScan {
 public:
  RelationRangeScan(const catalog::StoreSet& index, const catalog::Transaction& catalog,
                    const storage::Snapshot& snapshot)
      : members_(index.members()), catalog_(catalog), snapshot_(snapshot) {
    open(0);
  }

  /// As those of `storage::RangeScan`.
  void seek(storage::KeyBound low, storage::KeyBound high, storage::Direction direction = storage::Direction::forward) {
    if (members_.size() > 1) [[unlikely]] {
      range_ = {low, high, direction};
      open(0);
    }
    if (scan_) scan_->seek(low, high, direction);
  }
  std::size_t next(storage::RowBatch batch) {
    const std::size_t count = scan_ ? scan_->next(batch) : 0;
    return count > 0 || place_ + 1 >= members_.size() ? count : next_of_later_store(batch);
  }

 private:
  struct Range {
    storage::KeyBound low;
    storage::KeyBound high;
    storage::Direction direction = storage::Direction::forward;
  };

  void open(std::size_t place);
  std::size_t next_of_later_store(storage::RowBatch batch);

  const std::span<const catalog::StoreSet::Member> members_;
  const catalog::Transaction& catalog_;
  const storage::Snapshot& snapshot_;
  std::size_t place_ = 0;
  std::optional<storage::RangeScan> scan_;
  Range range_;
};

}  // namespace pgwisp
