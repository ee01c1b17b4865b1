#include "storage/table.h"

#include <algorithm>
#include <bit>
#include <tuple>

#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "storage/indexes/index.h"
#include "storage/rows/row_claim.h"
#include "storage/rows/row_locks.h"
#include "storage/rows/unsettled.h"
#include "storage/serializable/tracking.h"
#include "storage/statistics/sampler.h"

namespace pgwisp::storage {
namespace {

/// A smaller table is seldom sampled, and so is not worth the time that sharing adds to a fork.
constexpr std::size_t fewest_rows_to_share_sample = 256;

}  // namespace

Table::Table(StoreId id) : id_(id) {}

Table::Table(const Table& source)
    : id_(source.id_),
      live_rows_(source.estimated_rows()),
      changes_(source.changes()),
      narrowest_(source.narrowest_row()),
      widest_(source.widest_row()),
      versions_(source.versions_),
      loose_ends_(source.loose_ends_),
      first_loose_(source.first_loose_),
      sample_slot_(estimated_rows() < fewest_rows_to_share_sample ? nullptr : source.held_sample_slot(false)) {}

Table::~Table() = default;

Row Table::fetch(const Snapshot& snapshot, RowId id) const {
  ReadTracker tracker(snapshot);
  tracker.read_table(id_);
  Row row;
  {
    const SharedHold latch(latch_);
    if (const Version* version = versions_.find(id); version != nullptr && tracker.sees(*version))
      row = version->row(id_, id);
  }
  tracker.finish();
  return row;
}

Row Table::fetch_current(const Snapshot& snapshot, RowId id) const {
  const SharedHold latch(latch_);
  for (const Version* version = versions_.find(id); version != nullptr; version = versions_.find(id)) {
    if (snapshot.visibility().sees(version->created, version->deleted)) return version->row(id_, id);
    id = version->successor;
  }
  return {};
}

Row Table::version(RowId id) const {
  const SharedHold latch(latch_);
  const Version* version = versions_.find(id);
  return version != nullptr ? version->row(id_, id) : Row{};
}

RowHistory Table::history(RowId id) const {
  const SharedHold latch(latch_);
  const Version* version = versions_.find(id);
  if (version == nullptr) return {};
  const StoredRow& header = StoredRow::of(version->values);
  RowHistory history{header.creator, 0, is_pending(version->created) ? command_of(version->created) : 0,
                     is_pending(version->created)};
  if (version->deleted != never && is_pending(version->deleted)) {
    history.xmax = writer_of(version->deleted);
  } else if (row_locks_ != nullptr) {
    history.xmax = row_locks_->blocker(header.origin, 0, RowLockMode::update);
  }
  return history;
}

bool Table::is_written_since(const Snapshot& snapshot, RowId id) const {
  const SharedHold latch(latch_);
  const Version* version = versions_.find(id);
  return version != nullptr && is_own(version->created, snapshot.transaction()) &&
         command_of(version->created) >= snapshot.command();
}

Row Table::insert(const Snapshot& snapshot, std::span<const Datum> values) {
  Transaction& transaction = snapshot.transaction();
  transaction.prepare_write();
  StoredValues stored(StoredRow::make(values));
  Hold latch(latch_);
  const Row row = append(snapshot, stored, versions_.end());
  count_rows(1);
  count_changes(1);
  latch.unlock();
  transaction.record(Write::Kind::inserted, id_, row.id);
  track_row_write(transaction, id_, no_row);
  return row;
}

void Table::load(std::span<StoredValues> rows, std::uint32_t creator) {
  constexpr Stamp earliest = 1;
  const Hold latch(latch_);
  for (StoredValues& values : rows) {
    StoredRow& header = StoredRow::of(values.get());
    header.creator = creator;
    header.origin = versions_.end();
    const std::uint16_t width = header.width;
    versions_.append({values.get(), earliest, never, width});
    std::ignore = values.release();
    if (width < narrowest_row()) narrowest_.store(width, std::memory_order_relaxed);
    if (width > widest_row()) widest_.store(width, std::memory_order_relaxed);
  }
  count_rows(std::ssize(rows));
  count_changes(std::ssize(rows));
}

WriteResult Table::update(const Snapshot& snapshot, RowId id, std::span<const Datum> values, bool changes_key) {
  snapshot.transaction().prepare_write();
  StoredValues stored(StoredRow::make(values));
  WriteResult result;
  {
    RowClaim claim(*this, snapshot, changes_key ? RowLockMode::update : RowLockMode::no_key_update,
                   RowClaim::Purpose::write);
    latch_.assert_held();
    result = claim.acquire(id);
    if (result.outcome != Outcome::done) return result;
    // Once the old version's page is private, nothing can fail after the new version exists.
    versions_.modify(id);
    result.row = append(snapshot, stored, StoredRow::of(result.row.values).origin);
    mark_deleted(snapshot, id, result.row.id, changes_key);
  }
  track_row_write(snapshot.transaction(), id_, id);
  return result;
}

WriteResult Table::remove(const Snapshot& snapshot, RowId id) {
  snapshot.transaction().prepare_write();
  WriteResult result;
  {
    RowClaim claim(*this, snapshot, RowLockMode::update, RowClaim::Purpose::write);
    latch_.assert_held();
    result = claim.acquire(id);
    if (result.outcome != Outcome::done) return result;
    mark_deleted(snapshot, id, no_row, true);
    count_rows(-1);
  }
  track_row_write(snapshot.transaction(), id_, id);
  return result;
}

void Table::mark_moved(RowId id) {
  const Hold latch(latch_);
  versions_.modify(id).has_moved = 1;
}

WriteResult Table::lock(const Snapshot& snapshot, RowId id, RowLockMode mode, bool wait) {
  snapshot.transaction().prepare_write();
  return RowClaim(*this, snapshot, mode, wait ? RowClaim::Purpose::lock : RowClaim::Purpose::lock_if_free).acquire(id);
}

Row Table::append(const Snapshot& snapshot, StoredValues& values, RowId origin) {
  const Transaction& transaction = snapshot.transaction();
  StoredRow& header = StoredRow::of(values.get());
  header.creator = transaction.row_creator();
  header.origin = origin;
  const std::uint16_t width = header.width;
  const RowId id =
      versions_.append({values.get(), pending_stamp(transaction.short_id(), snapshot.command()), never, width});
  note_loose_end(id);
  if (width < narrowest_row()) narrowest_.store(width, std::memory_order_relaxed);
  if (width > widest_row()) widest_.store(width, std::memory_order_relaxed);
  return {id, values.release(), width, id_};
}

void Table::mark_deleted(const Snapshot& snapshot, RowId id, RowId successor, bool key_changed) {
  Transaction& transaction = snapshot.transaction();
  Version& version = versions_.modify(id);
  version.deleted = pending_stamp(transaction.short_id(), snapshot.command());
  version.successor = successor;
  note_loose_end(id);
  // An update of a row that was locked FOR UPDATE counts as one of its key, even after the commit.
  version.key_changed =
      key_changed || (row_locks_ != nullptr && row_locks_->holds(StoredRow::of(version.values).origin,
                                                                 transaction.short_id(), RowLockMode::update));
  count_changes(1);
  transaction.record(Write::Kind::deleted, id_, id);
}

void Table::add_lock(Transaction& transaction, const Version& version, RowLockMode mode) {
  if (row_locks_ == nullptr) row_locks_ = std::make_unique<RowLocks>();
  const RowId origin = StoredRow::of(version.values).origin;
  if (row_locks_->holds(origin, transaction.short_id(), mode)) return;
  row_locks_->add(origin, transaction.short_id(), mode);
  transaction.record(Write::Kind::locked, id_, origin);
}

void Table::count_rows(std::ptrdiff_t change) {
  live_rows_.store(estimated_rows() + change, std::memory_order_relaxed);
}

void Table::count_changes(std::int64_t count) { changes_.store(changes() + count, std::memory_order_relaxed); }

std::shared_ptr<SampleSlot> Table::sample_slot(bool is_new) const {
  const Hold latch(latch_);
  return held_sample_slot(is_new);
}

std::shared_ptr<SampleSlot> Table::held_sample_slot(bool is_new) const {
  if (is_new || sample_slot_ == nullptr || !sample_slot_->serves(changes()))
    sample_slot_ = std::make_shared<SampleSlot>(changes(), estimated_rows());
  return sample_slot_;
}

void Table::drop_stale_sample() noexcept {
  if (sample_slot_ != nullptr && !sample_slot_->serves(changes())) sample_slot_.reset();
}

void Table::commit(const Write& write, Stamp time) noexcept {
  const Hold latch(latch_);
  for (RowId id = write.first; id < write.first + write.count; ++id) {
    Version& version = versions_.modify(id);
    (write.kind == Write::Kind::inserted ? version.created : version.deleted) = time;
    const bool is_update = write.kind == Write::Kind::deleted && version.successor != no_row;
    if (is_update) versions_.modify(version.successor).created = time;
    if (is_update || write.kind == Write::Kind::inserted) --loose_ends_;
  }
}

void Table::unlock(const Write& write, ShortId holder) noexcept {
  const Hold latch(latch_);
  for (RowId origin = write.first; origin < write.first + write.count; ++origin) row_locks_->remove(origin, holder);
}

void Table::undo(const Write& write) noexcept {
  const Hold latch(latch_);
  count_changes(-static_cast<std::int64_t>(write.count));
  loose_ends_ -= write.count;
  drop_stale_sample();
  for (RowId id = write.first + write.count; id-- > write.first;) {
    if (write.kind == Write::Kind::inserted) {
      erase(id);
      count_rows(-1);
      continue;
    }
    Version& version = versions_.modify(id);
    const RowId successor = version.successor;
    version.deleted = never;
    version.successor = no_row;
    version.has_moved = 0;
    if (successor != no_row) {
      erase(successor);
      --loose_ends_;
    } else {
      count_rows(1);
    }
  }
}

void Table::reclaim(RowId first, std::size_t count, std::vector<StoredValues>& moved) noexcept {
  const Hold latch(latch_);
  drop_stale_sample();
  loose_ends_ -= count;
  for (RowId id = first; id < first + count; ++id) {
    erase(id);
    if (id + 1 == first + count || (id + 1) % VersionHeap::page_size == 0) versions_.repack(id, moved);
  }
}

void Table::erase(RowId id) noexcept {
  const Version& version = *versions_.find(id);
  for (Index* index : indexes_) index->erase(id, version);
  versions_.erase(id);
}

void Table::note_loose_end(RowId id) { first_loose_ = loose_ends_++ == 0 ? id : std::min(first_loose_, id); }

void Table::keep_committed_rows() {
  for (RowId from = no_row;; check_interrupts(VersionHeap::page_size)) {
    const Hold latch(latch_);
    if (loose_ends_ == 0) return;
    sample_slot_.reset();
    const VersionHeap::PageView page = versions_.page_from(std::max(from, first_loose_));
    PGWISP_ASSERT(page.present != 0, "every loose end is counted once");
    if (page.present == 0) return;
    // The page is replaced as soon as it is written.
    std::uint64_t loose = 0;
    const Version* version = page.versions;
    for (std::uint64_t rest = page.present; rest != 0; rest &= rest - 1, ++version) {
      if (version->values != nullptr && (is_pending(version->created) || version->deleted != never))
        loose |= std::uint64_t{1} << std::countr_zero(rest);
    }
    for (; loose != 0; loose &= loose - 1) keep_if_committed(page.first + std::countr_zero(loose));
    from = page.first + VersionHeap::page_size;
  }
}

void Table::keep_if_committed(RowId id) {
  Version& version = versions_.modify(id);
  const bool is_new = is_pending(version.created);
  const bool is_deleted = version.deleted != never;
  loose_ends_ -= (is_new ? 1 : 0) + (is_deleted ? 1 : 0);
  if (is_new || !is_pending(version.deleted)) {
    if (!is_deleted) count_rows(-1);
    erase(id);
  } else {
    version = {version.values, version.created, never, version.width};
    count_rows(1);
  }
}

}  // namespace pgwisp::storage
