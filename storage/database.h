#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>

#include "runtime/latch.h"
#include "runtime/task.h"
#include "storage/locks/lock_tag.h"
#include "storage/publication.h"
#include "storage/row.h"
#include "storage/rows/prefetching.h"
#include "storage/stamp.h"
#include "types/oid.h"

namespace pgwisp::storage {

class ConflictGraph;
class GarbageCollector;
class Index;
class LockOwner;
class Sequence;
class StoreDirectory;
class Table;
class Transaction;
struct SequenceState;

/// The stores of one database, and its commit clock. Any thread may use it; transactions add and drop stores.
class Database {
 public:
  explicit Database(Oid oid);
  ~Database();

  Oid oid() const { return oid_; }

  /// The store must exist, and lasts while the caller holds a lock on its relation.
  Table& table(StoreId id) const;
  Index& index(StoreId id) const;
  Sequence& sequence(StoreId id) const;
  /// About how many rows a table has, or 0 if it is gone. It needs no lock.
  std::size_t estimated_rows(StoreId table) const;

  /// None if the sequence is gone. It needs no lock either.
  std::optional<SequenceState> sequence_state(StoreId id) const;

  /// Starts the cache misses of looking up these keys in an index of one column, if it exists. It needs no lock.
  void prefetch(StoreId index, std::span<const Datum> keys) const;

  /// A copy with the same store ids, which shares all rows and index nodes until either side writes to them.
  /// It waits for open transactions other than `by`, and returns null if some remain at `give_up`. None can
  /// begin here again until `by` ends, so the catalog that is read meanwhile matches the copy. `by` is open,
  /// in any database, and neither has written rows nor will use any.
  std::unique_ptr<Database> clone(Transaction& by, Oid new_oid, Deadline give_up);
  /// The same of the last committed state, whatever transactions are open: it waits only for commits under way. It
  /// calls `read_catalog` for the catalog that goes with the copy, which gives a test of whether that is still the
  /// latest. The test runs under latches.
  using CatalogReader = std::function<std::function<bool()>()>;
  std::unique_ptr<Database> copy_committed(LockOwner& by, const CatalogReader& read_catalog);
  /// The same of one that no transaction ever uses.
  std::unique_ptr<Database> share(Oid new_oid) const;
  /// Whether no row and no counter has changed since that copy was made of it.
  bool has_state_of(const Database& copy) const;
  Publication begin_publication() {
    ++publications_;
    return Publication(&publications_);
  }

  /// Every open transaction has a weak lock on this, and whoever keeps them out takes a strong one.
  LockTag gate() const { return {LockKind::database_use, oid_}; }
  /// Takes the stores of a new copy, and leaves its own there to be freed. Hold the gate and a `Publication`.
  void restore(Database& copy) noexcept;

  /// Frees at once a store that nobody can be using, such as a temporary table in a fresh clone.
  void discard(StoreId id) noexcept;
  /// Frees every version that no snapshot can see; ending transactions do so a little at a time.
  /// The caller has a transaction open here.
  void vacuum();

  // The rest is for the storage layer.

  /// The time of the last commit. All are wholly stamped, but for that of `lagging_writer`.
  Stamp now() const { return clock_.load(std::memory_order_acquire); }
  /// The transaction, if any, that had committed by `time` and is still stamping its rows; otherwise 0.
  ShortId lagging_writer(Stamp time) {
    return lagging_writer_.load(std::memory_order_acquire) == 0 ? 0 : find_lagging_writer(time);
  }
  /// Returns once the commit that is being stamped, if any, is over. Hold no latch.
  void await_commit() { const Hold lock(commit_mutex_); }
  /// Calls `read` while the clock stands still.
  template <class Read>
  void between_commits(const Read& read) {
    const Hold lock(commit_mutex_);
    read();
  }
  StoreDirectory& stores() const { return *stores_; }
  GarbageCollector& garbage() const { return *garbage_; }
  ConflictGraph& conflicts() const { return *conflicts_; }

 private:
  friend class Transaction;

  ShortId find_lagging_writer(Stamp time);

  const Oid oid_;
  std::atomic<Stamp> clock_{1};
  Latch<LatchRank::commit> commit_mutex_;
  /// Both are set under the mutex. The writer clears the first when it has finished.
  std::atomic<ShortId> lagging_writer_{0};
  Stamp lagging_time_ PGWISP_GUARDED_BY(commit_mutex_) = 0;
  std::atomic<int> publications_{0};
  std::unique_ptr<StoreDirectory> stores_;
  std::unique_ptr<GarbageCollector> garbage_;
  std::unique_ptr<ConflictGraph> conflicts_;
};

}  // namespace pgwisp::storage
