#include "storage/serializable/tracking.h"

#include "storage/indexes/ordered_index.h"
#include "storage/rows/unsettled.h"
#include "storage/serializable/conflict_graph.h"
#include "storage/table.h"

namespace pgwisp::storage {
namespace {

ConflictGraph& graph_of(const Transaction& transaction) { return transaction.database().conflicts(); }

template <class Affects>
void track_write(Transaction& transaction, StoreId table, const Affects& affects) {
  if (SerializableTransaction* node = transaction.serializable())
    graph_of(transaction).record_write(*node, table, affects);
}

bool is_end_of_range(const Probe& probe) {
  return (probe.row == Probe::before_all || probe.row == Probe::after_all) &&
         (probe.key != nullptr || probe.columns == 0);
}

}  // namespace

ReadTracker::ReadTracker(const Snapshot& snapshot)
    : snapshot_(snapshot), node_(snapshot.is_serializable() ? snapshot.transaction().serializable() : nullptr) {}

void ReadTracker::read_table(StoreId table) {
  if (node_ == nullptr) return;
  graph_of(snapshot_.transaction()).record_read(*node_, table, [&](ReadSet& reads) { reads.add_table(table); });
}

void ReadTracker::read_range(const OrderedIndex& index, const Probe& low, const Probe& high) {
  // A scan that resumes within its range has recorded it already.
  if (node_ == nullptr || !is_end_of_range(low) || !is_end_of_range(high)) return;
  graph_of(snapshot_.transaction()).record_read(*node_, index.table().id(), [&](ReadSet& reads) {
    reads.add_range(index, low, high);
  });
}

void ReadTracker::read_rows(const Table& table, std::span<const RowId> rows) {
  if (node_ == nullptr || rows.empty()) return;
  graph_of(snapshot_.transaction()).record_read(*node_, table.id(), [&](ReadSet& reads) {
    reads.add_rows(table.id(), rows);
  });
  // A writer may have come between the read and its record.
  const SharedHold latch(table.latch_);
  for (const RowId id : rows) sees(*table.versions_.find(id));
}

bool ReadTracker::sees(const Version& version) {
  const Visibility& visibility = snapshot_.visibility();
  const bool created = visibility.includes(version.created);
  const bool visible = created && !visibility.includes(version.deleted);
  const Stamp missed = !created ? version.created : visible ? version.deleted : never;
  if (node_ != nullptr && missed != never && !is_own(missed, snapshot_.transaction())) {
    const Stamp writer = is_pending(missed) ? pending_stamp(writer_of(missed), 0) : missed;
    if (missed_.empty() || missed_.back() != writer) missed_.push_back(writer);
  }
  saw_versions_ = saw_versions_ || version.values != nullptr;
  return visible;
}

void ReadTracker::finish() {
  if (node_ != nullptr && saw_versions_) graph_of(snapshot_.transaction()).record_missed_writes(*node_, missed_);
}

void track_row_write(Transaction& transaction, StoreId table, RowId replaced) {
  track_write(transaction, table, [&](const ReadSet& reads) { return reads.has_row(table, replaced); });
}

void track_key_write(Transaction& transaction, const OrderedIndex& index, const Probe& key) {
  track_write(transaction, index.table().id(), [&](const ReadSet& reads) { return reads.has_key(index, key); });
}

void track_drop(Transaction& transaction, StoreId table) {
  track_write(transaction, table, [&](const ReadSet& reads) { return reads.touches(table); });
}

}  // namespace pgwisp::storage
