#include "storage/indexes/search_scan.h"

#include <algorithm>
#include <utility>

#include "runtime/gradual_growth.h"
#include "runtime/interrupts.h"
#include "storage/serializable/tracking.h"
#include "storage/table.h"

namespace pgwisp::storage {

SearchScan::SearchScan(const Index& index, const Snapshot& snapshot, std::span<const KeyCondition> conditions,
                       KeyOrigin origin, Distance distance)
    : table_(index.table()), snapshot_(snapshot), distance_(std::move(distance)) {
  if (Index::has_null_operand(conditions)) return;
  ReadTracker(snapshot).read_table(table_.id());
  candidates_ = index.search(conditions, origin.value.is_null() ? std::nullopt : std::optional(origin));
  upcoming_ = candidates_->next();
}

std::size_t SearchScan::next(RowBatch batch) {
  std::size_t count = 0;
  if (!distance_) {
    while (count == 0 && upcoming_.row != no_row) count = take_candidates(batch);
    return count;
  }
  while (const Row row = count < batch.capacity ? next_nearest() : Row{}) batch.set(count++, row);
  return count;
}

std::size_t SearchScan::take_candidates(RowBatch batch) {
  std::size_t taken = 0;
  while (taken < batch.capacity && upcoming_.row != no_row)
    batch.ids[taken++] = std::exchange(upcoming_, candidates_->next()).row;
  ReadTracker tracker(snapshot_);
  SharedHold hold(table_.latch_);
  std::size_t count = 0;
  for (const RowId id : std::span(batch.ids, taken)) {
    const Version* version = table_.versions_.find(id);
    if (version == nullptr || !tracker.sees(*version)) continue;
    __builtin_prefetch(version->values);
    batch.set(count++, version->row(table_.id(), id));
  }
  hold.unlock();
  tracker.finish();
  return count;
}

Row SearchScan::take_candidate() {
  const RowId id = std::exchange(upcoming_, candidates_->next()).row;
  ReadTracker tracker(snapshot_);
  SharedHold hold(table_.latch_);
  const Version* version = table_.versions_.find(id);
  const Row row = version != nullptr && tracker.sees(*version) ? version->row(table_.id(), id) : Row{};
  hold.unlock();
  tracker.finish();
  return row;
}

Row SearchScan::next_nearest() {
  const auto is_farther = [](const Measured& left, const Measured& right) {
    return std::pair(left.distance, left.row.id) > std::pair(right.distance, right.row.id);
  };
  while (upcoming_.row != no_row && (measured_.empty() || upcoming_.least_distance <= measured_.front().distance)) {
    const Row row = take_candidate();
    if (!row) continue;
    make_room_gradually(measured_);
    measured_.push_back({distance_(row), row});
    std::ranges::push_heap(measured_, is_farther);
  }
  if (measured_.empty()) return {};
  check_interrupts();
  std::ranges::pop_heap(measured_, is_farther);
  const Row nearest = measured_.back().row;
  measured_.pop_back();
  return nearest;
}

}  // namespace pgwisp::storage
