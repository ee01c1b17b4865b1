#include "storage/scan.h"

#include <bit>

#include "runtime/interrupts.h"
#include "storage/btree/cursor.h"
#include "storage/index.h"
#include "storage/serializable/tracking.h"
#include "storage/table.h"

namespace pgwisp::storage {
namespace {

/// The most versions that a scan looks at before it unlocks the latch, whether or not it has found any rows.
constexpr int versions_per_latch = 2048;

/// A snapshot's test of a slot, copied so that it stays in registers while a batch is written.
struct PlainFilter {
  Visibility visibility;
  bool sees(const Slot& slot) const { return visibility.sees(slot.created, slot.deleted); }
};

void emit(const RowBatch& batch, std::size_t index, const Slot& slot, RowId id) {
  batch.rows[index] = slot.values;
  batch.ids[index] = id;
  batch.widths[index] = slot.width;
}

}  // namespace

std::size_t TableScan::next(RowBatch batch) {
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
  const std::shared_lock latch(table_->latch_);
  const VersionHeap& versions = table_->versions_;
  // Versions that are written after the scan has started are never visible to it.
  if (position_ == no_row) end_ = versions.end();
  std::size_t count = 0;
  for (RowId seen = 0; seen < versions_per_latch && position_ < end_; seen += VersionHeap::page_size) {
    const VersionHeap::PageView page = versions.page_from(position_);
    const Slot* slot = page.slots;
    for (std::uint64_t rest = page.present; rest != 0; rest &= rest - 1, ++slot) {
      if (!filter.sees(*slot)) continue;
      const RowId id = page.first + std::countr_zero(rest);
      emit(batch, count, *slot, id);
      if (++count == batch.capacity) {
        position_ = id + 1;
        return count;
      }
    }
    position_ = page.present != 0 ? page.first + VersionHeap::page_size : end_;
  }
  return count;
}

void IndexScan::seek(KeyBound low, KeyBound high, Direction direction) {
  const KeyOrder& order = index_->order();
  from_ = order.probe(low.key, low.inclusive || low.key.empty() ? Probe::before_all : Probe::after_all);
  const RowId last = high.inclusive || high.key.empty() ? Probe::after_all : Probe::before_all;
  const bool is_one_key = !low.key.empty() && low.key.data() == high.key.data() && low.key.size() == high.key.size();
  to_ = is_one_key ? Probe{from_.prefix, last, from_.key, from_.columns} : order.probe(high.key, last);
  if (direction == Direction::backward) std::swap(from_, to_);
  direction_ = direction;
  finished_ = false;
}

std::size_t IndexScan::next(RowBatch batch) {
  std::size_t count = 0;
  while (count == 0 && !finished_) {
    if (snapshot_->is_serializable()) [[unlikely]] {
      count = read_tracked(batch);
    } else {
      count = read(batch, PlainFilter{snapshot_->visibility()});
    }
    check_interrupts(count > 0 || finished_ ? static_cast<int>(count) + 1 : versions_per_latch);
  }
  return count;
}

std::size_t IndexScan::read_tracked(RowBatch batch) {
  ReadTracker tracker(*snapshot_);
  const bool forward = direction_ == Direction::forward;
  tracker.read_range(*index_, forward ? from_ : to_, forward ? to_ : from_);
  const std::size_t count = read(batch, tracker);
  tracker.read_rows(index_->table(), {batch.ids, count});
  tracker.finish();
  return count;
}

template <class Filter>
std::size_t IndexScan::read(RowBatch batch, Filter&& filter) {
  const KeyOrder& order = index_->order();
  const Table& table = index_->table();
  const int step = direction_ == Direction::forward ? 1 : -1;
  const std::shared_lock latch(table.latch_);
  std::size_t count = 0;
  int budget = versions_per_latch;
  for (BTreeCursor cursor(index_->entries_, order, from_, step > 0); !cursor.at_end(); cursor.move(step)) {
    const Entry entry = cursor.entry();
    if ((order.compare(entry, to_) > 0) == (step > 0)) break;
    if (count == batch.capacity || --budget < 0) {
      StoredRow::retain(entry.key);
      resume_key_.reset(entry.key);
      from_ = order.probe(entry);
      if (step > 0) --from_.row;
      return count;
    }
    const Slot* slot = table.versions_.find(entry.row);
    if (slot == nullptr || !filter.sees(*slot)) continue;
    __builtin_prefetch(slot->values);
    emit(batch, count++, *slot, entry.row);
  }
  finished_ = true;
  return count;
}

}  // namespace pgwisp::storage
