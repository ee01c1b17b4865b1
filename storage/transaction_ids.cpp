#include "storage/transaction_ids.h"

#include <algorithm>
#include <array>
#include <atomic>

#include "base/sql_error.h"
#include "storage/database.h"
#include "storage/locks/lock_manager.h"
#include "storage/transaction.h"

namespace pgwisp::storage {
namespace {

/// PostgreSQL reserves the first few ids.
constexpr std::uint64_t first_transaction_id = 1000;
constexpr std::size_t remembered_ends = 1 << 15;

std::atomic<std::uint64_t> next_transaction_id{first_transaction_id};

/// Two rings, each with the count of all that it has been given.
struct RecentEnds {
  struct Commit {
    const Database* database;
    std::uint64_t id;
  };

  Latch<LatchRank::leaf> latch;
  std::uint64_t commit_count PGWISP_GUARDED_BY(latch) = 0;
  std::uint64_t abort_count PGWISP_GUARDED_BY(latch) = 0;
  std::uint64_t last_forgotten_abort PGWISP_GUARDED_BY(latch) = 0;
  std::array<Commit, remembered_ends> commits PGWISP_GUARDED_BY(latch){};
  std::array<std::uint64_t, remembered_ends> aborts PGWISP_GUARDED_BY(latch){};
};
constinit RecentEnds recent_ends;

/// Those before `end` that are running now.
std::vector<std::uint64_t> running_ids(const LockManager& locks, std::uint64_t end) {
  std::vector<std::uint64_t> ids;
  for (const ShortId id : locks.running_transactions()) {
    const std::uint64_t age = (end - id) & short_id_mask;
    if (age != 0 && age <= short_id_mask / 2) ids.push_back(end - age);
  }
  return ids;
}

/// The caller holds the database's commit latch.
void add_latest_commits(const Database& database, std::uint64_t count, std::vector<std::uint64_t>& ids) {
  const Hold hold(recent_ends.latch);
  const std::uint64_t oldest = recent_ends.commit_count - std::min(recent_ends.commit_count, remembered_ends);
  for (std::uint64_t next = recent_ends.commit_count; count > 0; --next) {
    if (next == oldest) throw SqlError(SqlState{pack_sql_state("72000")}, "snapshot too old");
    const RecentEnds::Commit& commit = recent_ends.commits[(next - 1) % remembered_ends];
    if (commit.database != &database) continue;
    if (commit.id != 0) ids.push_back(commit.id);
    --count;
  }
}

}  // namespace

std::uint64_t take_transaction_id() noexcept { return next_transaction_id.fetch_add(1); }

void skip_transaction_ids_before(std::uint64_t id) noexcept {
  if (id <= next_transaction_id) return;
  next_transaction_id = id;
  const Hold hold(recent_ends.latch);
  recent_ends.last_forgotten_abort = id - 1;
}

void note_commit(const Database& database, std::uint64_t id) noexcept {
  const Hold hold(recent_ends.latch);
  recent_ends.commits[recent_ends.commit_count++ % remembered_ends] = {&database, id};
}

void note_abort(std::uint64_t id) noexcept {
  const Hold hold(recent_ends.latch);
  std::uint64_t& entry = recent_ends.aborts[recent_ends.abort_count++ % remembered_ends];
  recent_ends.last_forgotten_abort = std::max(recent_ends.last_forgotten_abort, entry);
  entry = id;
}

// Read in this order, a transaction that ends meanwhile is found as running or among the commits.
IdSnapshot ids_of(const Snapshot& snapshot, const LockManager& locks) {
  std::uint64_t end = next_transaction_id;
  std::vector<std::uint64_t> ids = running_ids(locks, end);
  Database& database = snapshot.transaction().database();
  database.between_commits([&] { add_latest_commits(database, database.now() - snapshot.visibility().time, ids); });
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  for (; !ids.empty() && ids.back() + 1 >= end; ids.pop_back()) end = std::min(end, ids.back());
  const std::uint64_t first_running = ids.empty() ? end : ids.front();
  std::erase(ids, snapshot.transaction().id_if_assigned());
  return {first_running, end, std::move(ids)};
}

TransactionFate fate_of(std::uint64_t id, const LockManager& locks) {
  const std::uint64_t end = next_transaction_id;
  if (id >= end) return TransactionFate::future;
  if (std::ranges::count(running_ids(locks, end), id) != 0) return TransactionFate::running;
  const Hold hold(recent_ends.latch);
  const auto aborts = std::span(recent_ends.aborts).first(std::min(recent_ends.abort_count, remembered_ends));
  if (std::ranges::count(aborts, id) != 0) return TransactionFate::aborted;
  const bool is_known = id >= first_transaction_id && id > recent_ends.last_forgotten_abort;
  return is_known ? TransactionFate::committed : TransactionFate::forgotten;
}

}  // namespace pgwisp::storage
