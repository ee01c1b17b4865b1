#include "storage/table_scan.h"

#include <bit>

#include "runtime/interrupts.h"
#include "storage/rows/batch_reading.h"
#include "storage/serializable/tracking.h"
#include "storage/table.h"

namespace pgwisp::storage {

std::size_t TableScan::next(RowBatch batch) {
  *batch.store = table_->id();
  std::size_t count = 0;
  while (count == 0 && (position_ == no_row || position_ < end_)) {
    if (snapshot_->is_serializable()) [[unlikely]] {
      ReadTracker tracker(*snapshot_);
      if (position_ == no_row) tracker.read_table(table_->id());
      count = read(batch, tracker);
      tracker.finish();
    } else {
      count = read(batch, PlainFilter{snapshot_->visibility()});
    }
    check_interrupts(count > 0 ? static_cast<int>(count) : versions_per_latch);
  }
  return count;
}

template <class Filter>
std::size_t TableScan::read(RowBatch batch, Filter&& filter) {
  const SharedHold latch(table_->latch_);
  const VersionHeap& versions = table_->versions_;
  // Versions that are written after the scan has started are never visible to it.
  if (position_ == no_row) end_ = versions.end();
  std::size_t count = 0;
  for (RowId seen = 0; seen < versions_per_latch && position_ < end_; seen += VersionHeap::page_size) {
    const VersionHeap::PageView page = versions.page_from(position_);
    const Version* version = page.versions;
    for (std::uint64_t rest = page.present; rest != 0; rest &= rest - 1, ++version) {
      if (!filter.sees(*version)) continue;
      const RowId id = page.first + std::countr_zero(rest);
      emit(batch, count, *version, id);
      if (++count == batch.capacity) {
        position_ = id + 1;
        return count;
      }
    }
    position_ = page.present != 0 ? page.first + VersionHeap::page_size : end_;
  }
  return count;
}

}  // namespace pgwisp::storage
