#include "storage/indexes/range_scan.h"

#include "runtime/interrupts.h"
#include "storage/btree/cursor.h"
#include "storage/indexes/ordered_index.h"
#include "storage/rows/batch_reading.h"
#include "storage/rows/prefetching.h"
#include "storage/serializable/tracking.h"
#include "storage/table.h"

namespace pgwisp::storage {

void RangeScan::seek(KeyBound low, KeyBound high, Direction direction) {
  const KeyOrder& order = index_->order();
  from_ = order.probe(low.key, low.inclusive || low.key.empty() ? Probe::before_all : Probe::after_all);
  const RowId last = high.inclusive || high.key.empty() ? Probe::after_all : Probe::before_all;
  const bool is_one_key = !low.key.empty() && low.key.data() == high.key.data() && low.key.size() == high.key.size();
  to_ = is_one_key ? Probe{from_.prefix, last, from_.key, from_.columns} : order.probe(high.key, last);
  if (direction == Direction::backward) std::swap(from_, to_);
  direction_ = direction;
  finished_ = false;
}

std::size_t RangeScan::next(RowBatch batch) {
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

std::size_t RangeScan::read_tracked(RowBatch batch) {
  ReadTracker tracker(*snapshot_);
  const bool forward = direction_ == Direction::forward;
  tracker.read_range(*index_, forward ? from_ : to_, forward ? to_ : from_);
  const std::size_t count = read(batch, tracker);
  tracker.read_rows(index_->table(), {batch.ids, count});
  tracker.finish();
  return count;
}

template <class Filter>
std::size_t RangeScan::read(RowBatch batch, Filter&& filter) {
  const KeyOrder& order = index_->order();
  const Table& table = index_->table();
  *batch.store = table.id();
  const int step = direction_ == Direction::forward ? 1 : -1;
  const SharedHold latch(table.latch_);
  index_->table().latch_.assert_held();
  std::size_t count = 0;
  BTreeCursor cursor(index_->entries_, order, from_, step > 0);
  const auto is_in_range = [&] { return !cursor.at_end() && (order.compare(cursor.entry(), to_) > 0) != (step > 0); };
  bool has_more = is_in_range();
  for (std::size_t seen = 0; has_more && count < batch.capacity && seen < versions_per_latch;) {
    RowId ids[most_prefetched_keys];
    const Version* versions[most_prefetched_keys];
    std::size_t size = 0;
    for (const std::size_t room = std::min(most_prefetched_keys, batch.capacity - count); has_more && size < room;) {
      ids[size++] = cursor.entry().row;
      cursor.move(step);
      has_more = is_in_range();
    }
    table.versions_.find_all({ids, size}, versions);
    for (std::size_t key = 0; key < size; ++key) {
      if (versions[key] != nullptr && filter.sees(*versions[key])) emit(batch, count++, *versions[key], ids[key]);
    }
    seen += size;
  }
  finished_ = !has_more;
  if (has_more) {
    const Entry entry = cursor.entry();
    StoredRow::retain(entry.key);
    resume_key_.reset(entry.key);
    from_ = order.probe(entry);
    if (step > 0) --from_.row;
  }
  return count;
}

}  // namespace pgwisp::storage
