#include "sql/exec/scans/relation_scan.h"

#include <utility>

#include "catalog/transaction.h"
#include "sql/exec/scans/range_merger.h"
#include "storage/indexes/index.h"

namespace pgwisp {

void RelationScan::open(std::size_t place) {
  place_ = place;
  if (place >= members_.size()) return;
  const catalog::Relation& table = *members_[place].relation;
  tally_ = &catalog_.counts().of_scanned(table.oid);
  is_counted_ = false;
  scan_.emplace(catalog_.table_store(table.store), snapshot_);
}

std::size_t RelationScan::next(storage::RowBatch batch) {
  if (place_ == no_store_open) open(0);
  while (scan_) {
    if (!std::exchange(is_counted_, true)) tally_->add(catalog::RelationCounts::scans);
    const std::size_t count = scan_->next(batch);
    tally_->add(catalog::RelationCounts::rows_read, count);
    if (count > 0 || place_ + 1 == members_.size()) return count;
    open(place_ + 1);
  }
  return 0;
}

void RelationRangeScan::open(std::size_t place) {
  place_ = place;
  if (place >= members_.size()) return;
  const catalog::Relation& index = *members_[place].relation;
  tally_ = &catalog_.counts().of_scanned(index.oid);
  scan_.emplace(catalog_.index_store(index.store).ordered(), snapshot_);
}

void RelationRangeScan::seek_in_several() {
  if (merger_ != nullptr && members_.size() > 1) {
    place_ = 0;
    scan_.reset();
    return merger_->seek(members_, range_.low, range_.high, range_.direction);
  }
  open(0);
  if (scan_) seek_in_open(range_);
}

std::size_t RelationRangeScan::next_of_later_store(storage::RowBatch batch) {
  if (merger_ != nullptr) return merger_->next(batch);
  while (scan_ && place_ + 1 < members_.size()) {
    open(place_ + 1);
    seek_in_open(range_);
    if (const std::size_t count = next_of_open(batch)) return count;
  }
  return 0;
}

}  // namespace pgwisp
