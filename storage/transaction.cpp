#include "storage/transaction.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/memory_ledger.h"
#include "runtime/gradual_growth.h"
#include "storage/database.h"
#include "storage/rows/garbage_collector.h"
#include "storage/serializable/conflict_graph.h"
#include "storage/serializable/tracking.h"
#include "storage/store_directory.h"
#include "storage/transaction_ids.h"

namespace pgwisp::storage {
namespace {

/// Bounds the time for which one entry of the log holds a latch.
constexpr std::uint16_t longest_run = 512;
/// A writer frees twice as many versions as it writes, in steps of this size, and an ending transaction frees
/// one step's worth, or all if memory is scarce. That keeps up with any load, and keeps any one pause short.
constexpr std::size_t collection_step = 512;
/// A larger commit would keep others waiting for the mutex too long.
constexpr std::size_t most_rows_stamped_at_once = 8192;
constexpr std::size_t log_capacity_worth_keeping = 256;

bool changes_rows(const Write& write) {
  return write.kind == Write::Kind::inserted || write.kind == Write::Kind::deleted;
}

}  // namespace

Transaction::Transaction(LockManager& locks, Database& database, std::int32_t process_id)
    : database_(database), locks_(locks, process_id) {}

Transaction::~Transaction() { rollback(); }

void Transaction::begin() {
  locks_.acquire(database_.gate(), LockMode::row_exclusive);
  open_ = true;
}

void Transaction::set_isolation(Isolation isolation, bool read_only, bool deferrable) {
  if (has_snapshot_) return;
  isolation_ = isolation;
  read_only_ = read_only;
  deferrable_ = deferrable;
}

void Transaction::take_first_snapshot() {
  if (isolation_ == Isolation::serializable) {
    serializable_ = database_.conflicts().join(*this, reader_, read_only_, deferrable_);
  } else {
    database_.garbage().add_reader(reader_);
  }
}

void Transaction::adopt_snapshot(const Snapshot& other) {
  if (isolation_ == Isolation::serializable && other.serializable_)
    serializable_ = database_.conflicts().join_at(*this, other.reader_.time, read_only_);
  database_.garbage().add_reader_beside(reader_, other.reader_);
  has_snapshot_ = true;
}

std::uint64_t Transaction::id() {
  while (short_id() == 0 || short_id() == short_id_mask) {
    locks_.set_transaction(LockOwner::taking_an_id);
    id_ = take_transaction_id();
    locks_.set_transaction(short_id());
  }
  return id_;
}

Transaction::KnownStore& Transaction::known_store(StoreId id) {
  if (const std::uint64_t erasures = database_.stores().erasures(); erasures != known_erasures_) [[unlikely]] {
    known_erasures_ = erasures;
    known_stores_ = {};
  }
  return known_stores_[id % known_stores_.size()];
}

Table& Transaction::table(StoreId id) {
  KnownStore& known = known_store(id);
  if (known.id != id || known.store == nullptr) known = {id, &database_.table(id)};
  return *static_cast<Table*>(known.store);
}

Index& Transaction::index(StoreId id) {
  KnownStore& known = known_store(id);
  if (known.id != id || known.store == nullptr) known = {id, &database_.index(id)};
  return *static_cast<Index*>(known.store);
}

void Transaction::enter_subtransaction(std::size_t depth) {
  subtransactions_.resize(depth);
  subtransactions_.push_back(0);
}

void Transaction::leave_subtransactions(std::size_t depth) noexcept {
  if (depth < subtransactions_.size()) subtransactions_.resize(depth);
}

void Transaction::prepare_write() {
  id();
  if (!subtransactions_.empty() && subtransactions_.back() == 0) [[unlikely]] {
    const auto outermost = std::ranges::find_if(subtransactions_ | std::views::reverse, std::identity()).base();
    std::generate(outermost, subtransactions_.end(), take_transaction_id);
  }
  if (log_.empty()) log_.emplace_back();
  make_room_gradually(writes());
  if (++rows_written_ % (collection_step / 2) == 0) database_.garbage().collect(collection_step);
}

void Transaction::record(Write::Kind kind, StoreId store, RowId row) noexcept {
  std::vector<Write>& log = writes();
  if (log.size() > sealed_) {
    Write& last = log.back();
    if (last.first + last.count == row && last.store == store && last.kind == kind && last.count < longest_run) {
      ++last.count;
      return;
    }
  }
  log.push_back({row, store, 1, kind});
}

StoreId Transaction::create_table() {
  prepare_write();
  const StoreId store = database_.stores().add_table(StoreDirectory::Standing::provisional);
  record(Write::Kind::created_store, store);
  return store;
}

StoreId Transaction::create_sequence(SequenceState state) {
  prepare_write();
  const StoreId store = database_.stores().add_sequence(state, StoreDirectory::Standing::provisional);
  record(Write::Kind::created_store, store);
  return store;
}

StoreId Transaction::create_index(StoreId table, IndexDefinition definition) {
  prepare_write();
  const StoreId store =
      database_.stores().add_index(table, std::move(definition), StoreDirectory::Standing::provisional);
  record(Write::Kind::created_store, store);
  return store;
}

void Transaction::drop(StoreId store) {
  prepare_write();
  record(Write::Kind::dropped_store, store);
  track_drop(*this, store);
}

bool Transaction::has_created(StoreId store) const {
  return !log_.empty() && std::ranges::any_of(log_.front().writes, [store](const Write& write) {
    return write.kind == Write::Kind::created_store && write.store == store;
  });
}

Savepoint Transaction::savepoint() noexcept {
  sealed_ = log_.empty() ? 0 : writes().size();
  return {sealed_, locks_.mark()};
}

void Transaction::rollback_to(Savepoint savepoint) noexcept {
  undo_to(savepoint.writes);
  locks_.wake_transaction_waiters();
  locks_.release_to(savepoint.locks);
}

void Transaction::undo_to(std::size_t position) noexcept {
  sealed_ = position;
  if (log_.empty() || writes().size() <= position) return;
  std::vector<Write>& log = writes();
  // New stores go first, which saves undoing what was written to them.
  for (const Write& write : std::span(log).subspan(position)) {
    if (write.kind == Write::Kind::created_store) database_.stores().erase(write.store);
  }
  for (; log.size() > position; log.pop_back()) {
    const Write& write = log.back();
    share_thread(write.count);
    database_.stores().with_table(write.store, [&](Table& table) {
      if (changes_rows(write)) table.undo(write);
      if (write.kind == Write::Kind::locked) table.unlock(write, short_id());
    });
  }
}

void Transaction::prepare_commit() {
  if (serializable_ != nullptr) database_.conflicts().prepare(*serializable_);
}

void Transaction::stamp(const Write& write, Stamp time) noexcept {
  if (changes_rows(write)) database_.stores().with_table(write.store, [&](Table& table) { table.commit(write, time); });
}

/// The caller holds the commit mutex, and moves the clock to this time.
Stamp Transaction::take_commit_time() noexcept {
  const Stamp time = database_.now() + 1;
  if (serializable_ != nullptr) database_.conflicts().commit(*serializable_, time);
  if (!log_.empty()) log_.front().commit_time = time;
  note_commit(database_, id_);
  return time;
}

/// Stamps every write with the next time, and then moves the clock there, which shows them all at once.
void Transaction::publish() noexcept {
  const Hold lock(database_.commit_mutex_);
  const Stamp time = take_commit_time();
  if (!log_.empty()) {
    for (const Write& write : writes()) stamp(write, time);
  }
  database_.clock_.store(time, std::memory_order_release);
}

/// Moves the clock first and stamps afterwards, with no mutex held. Meanwhile new snapshots take this transaction's
/// pending stamps for committed ones; they can do so for one transaction at a time.
void Transaction::publish_gradually() noexcept {
  // Others may delete the new versions at once, but must not free them before they are stamped.
  if (reader_.time == 0) database_.garbage().add_reader(reader_);
  Hold lock(database_.commit_mutex_);
  while (database_.lagging_writer_.load(std::memory_order_acquire) != 0) {
    lock.unlock();
    current_task().suspend_undisturbed(std::chrono::steady_clock::now() + std::chrono::milliseconds(1));
    lock.lock();
  }
  const Stamp time = database_.lagging_time_ = take_commit_time();
  database_.lagging_writer_.store(short_id(), std::memory_order_release);
  database_.clock_.store(time, std::memory_order_release);
  lock.unlock();
  for (const Write& write : writes()) {
    stamp(write, time);
    share_thread(write.count);
  }
  database_.lagging_writer_.store(0, std::memory_order_release);
}

void Transaction::commit() noexcept {
  if (!open_) return;
  const std::span<const Write> log = log_.empty() ? std::span<const Write>() : writes();
  const bool has_changes = std::ranges::any_of(log, changes_rows);
  if (has_changes && rows_written_ > most_rows_stamped_at_once) {
    publish_gradually();
  } else if (has_changes || serializable_ != nullptr) {
    publish();
  }
  bool leaves_garbage = false;
  // Whoever gets one of these row locks next must see the commit, so they are released after it.
  for (const Write& write : log) {
    if (write.kind == Write::Kind::locked) {
      database_.stores().with_table(write.store, [&](Table& table) { table.unlock(write, short_id()); });
      share_thread(write.count);
    } else if (write.kind == Write::Kind::created_store) {
      database_.stores().confirm(write.store);
    } else if (write.kind == Write::Kind::dropped_store) {
      database_.stores().erase(write.store);
    }
    leaves_garbage = leaves_garbage || write.kind == Write::Kind::deleted;
  }
  if (leaves_garbage) database_.garbage().enqueue(log_);
  finish();
}

void Transaction::rollback() noexcept {
  if (!open_) return;
  undo_to(0);
  if (id_ != 0) note_abort(id_);
  finish();
}

void Transaction::hand_over_to(Transaction& keeper) noexcept {
  locks_.hand_over_to(keeper.locks_);
  keeper.log_.swap(log_);
  keeper.serializable_.swap(serializable_);
  keeper.rows_written_ = rows_written_;
  keeper.id_ = std::exchange(id_, 0);
  keeper.open_ = true;
  finish();
}

void Transaction::finish() noexcept {
  if (serializable_ != nullptr) database_.conflicts().leave(*std::exchange(serializable_, nullptr));
  if (id_ != 0) {
    locks_.set_transaction(0);
    locks_.wake_transaction_waiters();
  }
  GarbageCollector& garbage = database_.garbage();
  garbage.remove_reader(reader_);
  if (garbage.has_work() && locks_.holds(database_.gate(), LockMode::row_exclusive)) {
    // All but the first lock, which keeps clones away from a collection.
    locks_.release_to(1);
    const bool collects_all = memory::is_scarce();
    for (bool has_more = true; has_more;) {
      has_more = garbage.collect(collection_step) && collects_all;
      while (garbage.free_moved_rows()) share_thread(collection_step / 8);
      if (has_more) share_thread(collection_step);
    }
  }
  locks_.release_to(0);

  if (!log_.empty()) writes().clear();
  if (!log_.empty() && writes().capacity() > log_capacity_worth_keeping) log_.clear();
  subtransactions_.clear();
  sealed_ = rows_written_ = id_ = next_command_ = 0;
  isolation_ = Isolation::read_committed;
  open_ = has_snapshot_ = read_only_ = deferrable_ = false;
}

}  // namespace pgwisp::storage
