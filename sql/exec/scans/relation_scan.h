#pragma once

#include "catalog/activity/relation_counts.h"
#include "catalog/objects/relation.h"
#include "catalog/store_set.h"
#include "storage/indexes/range_scan.h"
#include "storage/table_scan.h"

/// The one way in which statements read a relation's stored rows: store after store, each row with the columns of its
/// own store, from which `whole_row` and `RowLoader` take the relation's. The set must be locked, and outlive the scan.
namespace pgwisp {

class RangeMerger;

inline constexpr std::size_t no_store_open = SIZE_MAX;

/// Reads every row.
class RelationScan {
 public:
  RelationScan(const catalog::StoreSet& stores, const catalog::Transaction& catalog, const storage::Snapshot& snapshot)
      : members_(stores.members()), catalog_(catalog), snapshot_(snapshot) {
    if (!stores.relation().is_partitioned()) open(0);
  }

  /// Reads only these of the set's members from the next `restart` on. No other partition need be locked.
  void restrict_to(std::span<const catalog::StoreSet::Member> members) {
    members_ = members;
    place_ = no_store_open;
    scan_.reset();
  }

  void restart() {
    if (place_ != 0) open(0);
    if (scan_) scan_->restart();
    is_counted_ = false;
  }
  /// Fills the batch, perhaps partly, and returns the number of rows; 0 only at the end.
  std::size_t next(storage::RowBatch batch);

 private:
  void open(std::size_t place);

  std::span<const catalog::StoreSet::Member> members_;
  const catalog::Transaction& catalog_;
  const storage::Snapshot& snapshot_;
  std::size_t place_ = no_store_open;
  /// None if the set is empty.
  std::optional<storage::TableScan> scan_;
  /// That of the open store, and whether it has this scan yet.
  catalog::Tally* tally_ = nullptr;
  bool is_counted_ = false;
};

/// Reads a range of each store of `StoreSet::ordered_index`. Only the rows of one store are in order.
class RelationRangeScan {
 public:
  RelationRangeScan(const catalog::StoreSet& index, const catalog::Transaction& catalog,
                    const storage::Snapshot& snapshot)
      : members_(index.members()), catalog_(catalog), snapshot_(snapshot) {
    if (index.is_lone()) open(0);
  }

  /// Reads only these of the set's members from the next `seek` on. No other partition need be locked.
  void restrict_to(std::span<const catalog::StoreSet::Member> members) {
    members_ = members;
    place_ = no_store_open;
    scan_.reset();
  }

  /// From the next `seek` on, the rows of all the stores are in order. The merger must outlive the scan.
  void merge_with(RangeMerger& merger) { merger_ = &merger; }

  /// As those of `storage::RangeScan`.
  void seek(storage::KeyBound low, storage::KeyBound high, storage::Direction direction = storage::Direction::forward) {
    if (members_.size() > 1 || place_ != 0) [[unlikely]] {
      range_ = {low, high, direction};
      return seek_in_several();
    }
    if (scan_) seek_in_open({low, high, direction});
  }
  std::size_t next(storage::RowBatch batch) {
    const std::size_t count = scan_ ? next_of_open(batch) : 0;
    return count > 0 || place_ + 1 >= members_.size() ? count : next_of_later_store(batch);
  }

 private:
  struct Range {
    storage::KeyBound low;
    storage::KeyBound high;
    storage::Direction direction = storage::Direction::forward;
  };

  void open(std::size_t place);
  void seek_in_open(const Range& range) {
    tally_->add(catalog::RelationCounts::scans);
    scan_->seek(range.low, range.high, range.direction);
  }
  std::size_t next_of_open(storage::RowBatch batch) {
    const std::size_t count = scan_->next(batch);
    tally_->add(catalog::RelationCounts::rows_read, count);
    return count;
  }
  void seek_in_several();
  std::size_t next_of_later_store(storage::RowBatch batch);

  std::span<const catalog::StoreSet::Member> members_;
  const catalog::Transaction& catalog_;
  const storage::Snapshot& snapshot_;
  std::size_t place_ = no_store_open;
  std::optional<storage::RangeScan> scan_;
  catalog::Tally* tally_ = nullptr;
  Range range_;
  RangeMerger* merger_ = nullptr;
};

}  // namespace pgwisp
