#include "storage/database.h"

#include "runtime/interrupts.h"
#include "storage/rows/garbage_collector.h"
#include "storage/serializable/conflict_graph.h"
#include "storage/store_directory.h"
#include "storage/transaction.h"

namespace pgwisp::storage {
namespace {

constexpr int versions_per_step = 1024;

/// Queues for short spells, and lets new transactions in between them: those may be what an open one is waiting for.
bool shut_out_transactions(LockOwner& locks, const LockTag& gate, Deadline give_up) {
  using Clock = std::chrono::steady_clock;
  for (std::chrono::milliseconds spell{20};; spell = std::min(spell * 2, std::chrono::milliseconds{320})) {
    if (locks.try_acquire(gate, LockMode::exclusive, std::min(Clock::now() + spell, give_up))) return true;
    if (Clock::now() >= give_up) return false;
  }
}

}  // namespace

Database::Database(Oid oid)
    : oid_(oid),
      stores_(std::make_unique<StoreDirectory>()),
      garbage_(std::make_unique<GarbageCollector>(*this)),
      conflicts_(std::make_unique<ConflictGraph>(*this)) {}

Database::~Database() = default;

Table& Database::table(StoreId id) const { return stores_->table(id); }
Index& Database::index(StoreId id) const { return stores_->index(id); }
Sequence& Database::sequence(StoreId id) const { return stores_->sequence(id); }

std::size_t Database::estimated_rows(StoreId table) const {
  std::size_t rows = 0;
  stores_->with_table(table, [&rows](const Table& found) { rows = found.estimated_rows(); });
  return rows;
}

std::optional<SequenceState> Database::sequence_state(StoreId id) const { return stores_->sequence_state(id); }

void Database::prefetch(StoreId index, std::span<const Datum> keys) const {
  stores_->with_index(index, [keys](const Index& found) { found.prefetch(keys); });
}

ShortId Database::find_lagging_writer(Stamp time) {
  const Hold lock(commit_mutex_);
  return lagging_time_ <= time ? lagging_writer_.load(std::memory_order_acquire) : 0;
}

std::unique_ptr<Database> Database::clone(Transaction& by, Oid new_oid, Deadline give_up) {
  if (&by.database() == this && !by.log_.empty() && !by.writes().empty()) return nullptr;
  // Two sessions that clone the database that they are connected to must not wait for each other.
  by.locks().release(gate(), LockMode::row_exclusive);
  if (!shut_out_transactions(by.locks(), gate(), give_up)) return nullptr;
  // Shared pages hold no garbage, which both sides would have to copy them to be rid of.
  while (garbage_->collect(versions_per_step, false)) check_interrupts(versions_per_step);
  return share(new_oid);
}

std::unique_ptr<Database> Database::share(Oid new_oid) const {
  auto copy = std::make_unique<Database>(new_oid);
  copy->clock_ = now();
  copy->stores_->copy_from(*stores_, [] { return true; });
  copy->stores_->keep_committed_rows();
  return copy;
}

std::unique_ptr<Database> Database::copy_committed(LockOwner& by, const CatalogReader& read_catalog) {
  if (garbage_->has_work() && by.try_acquire(gate(), LockMode::row_exclusive)) {
    vacuum();
    by.release(gate(), LockMode::row_exclusive);
  }
  auto copy = std::make_unique<Database>(oid_);
  for (;; sleep_until(std::chrono::steady_clock::now() + std::chrono::microseconds(50))) {
    const std::function<bool()> is_latest = read_catalog();
    const Hold lock(commit_mutex_);
    copy->clock_ = now();
    if (copy->stores_->copy_from(*stores_, [&] { return lagging_writer_ == 0 && publications_ == 0 && is_latest(); }))
      break;
  }
  copy->stores_->keep_committed_rows();
  return copy;
}

bool Database::has_state_of(const Database& copy) const {
  return now() == copy.now() && stores_->has_counters_of(*copy.stores_);
}

void Database::restore(Database& copy) noexcept {
  garbage_->forget_logs();
  const Hold lock(commit_mutex_);
  stores_->swap_with(*copy.stores_);
  ++clock_;
}

void Database::discard(StoreId id) noexcept { stores_->erase(id); }

void Database::vacuum() {
  while (garbage_->collect(versions_per_step)) check_interrupts(versions_per_step);
}

}  // namespace pgwisp::storage
