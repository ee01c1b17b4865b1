#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "runtime/latch.h"
#include "storage/rows/stored_row.h"
#include "storage/rows/version_heap.h"

namespace pgwisp::storage {

class Index;
class RowLocks;
class SampleSlot;
class Snapshot;
class Transaction;
struct Write;

/// The system columns of a version.
struct RowHistory {
  std::uint32_t xmin = 0;
  /// The running transaction that has deleted, updated or locked it, or 0.
  std::uint32_t xmax = 0;
  /// The command that wrote it, while its transaction runs.
  std::uint32_t command = 0;
  /// That transaction has yet to end.
  bool is_new = false;
};

/// The versions of a table's rows. Any thread may use it. Writers wait for writers, and readers for nobody.
/// Whoever writes a version then adds it to each `Index`; entries go by themselves when it is freed.
class Table {
 public:
  explicit Table(StoreId id);
  /// Shares the versions of a table, whose latch the caller holds. The copy has no indexes yet.
  Table(const Table& source) PGWISP_UNCHECKED_LATCHING;
  ~Table();

  StoreId id() const { return id_; }
  /// Counts the work of running transactions as done.
  std::size_t estimated_rows() const { return live_rows_.load(std::memory_order_relaxed); }
  /// How many rows have been inserted, updated and deleted, less those that were rolled back.
  std::int64_t changes() const { return changes_.load(std::memory_order_relaxed); }
  /// No row written so far has fewer columns.
  std::size_t narrowest_row() const { return narrowest_.load(std::memory_order_relaxed); }
  /// Nor has any more.
  std::size_t widest_row() const { return widest_.load(std::memory_order_relaxed); }

  /// The version, if there is one and the snapshot sees it.
  Row fetch(const Snapshot& snapshot, RowId id) const;
  /// The version that the snapshot sees of the row that had the version `id`, which it may have updated since.
  Row fetch_current(const Snapshot& snapshot, RowId id) const;
  /// The version, whoever sees it. Something must keep it from being freed, such as a snapshot that found it.
  Row version(RowId id) const;
  RowHistory history(RowId id) const;
  /// Whether the version was written by the snapshot's own command or a later one.
  bool is_written_since(const Snapshot& snapshot, RowId id) const;

  /// Writes are made as the snapshot's command, and copy the values.
  Row insert(const Snapshot& snapshot, std::span<const Datum> values);
  /// Adds rows that every snapshot sees, to a table that no transaction is using. The first ever has the id 1.
  void load(std::span<StoredValues> rows, std::uint32_t creator);
  /// `changes_key` makes the update conflict with `key_share` locks.
  WriteResult update(const Snapshot& snapshot, RowId id, std::span<const Datum> values, bool changes_key);
  WriteResult remove(const Snapshot& snapshot, RowId id);
  /// Says of a version which this transaction has just removed that the row lives on in another table. Those who wait
  /// for it then get 40001, since they cannot follow it.
  void mark_moved(RowId id);
  WriteResult lock(const Snapshot& snapshot, RowId id, RowLockMode mode, bool wait = true);

 private:
  friend class GarbageCollector;
  friend class Index;
  friend class IndexBuilder;
  friend class SearchScan;
  friend class OrderedIndex;
  friend class RangeScan;
  friend class ReadTracker;
  friend class RowClaim;
  friend class Sampler;
  friend class SketchedIndex;
  friend class StoreDirectory;
  friend class TableScan;
  friend class Transaction;

  Row append(const Snapshot& snapshot, StoredValues& values, RowId origin) PGWISP_REQUIRES(latch_);
  void mark_deleted(const Snapshot& snapshot, RowId id, RowId successor, bool key_changed) PGWISP_REQUIRES(latch_);
  void add_lock(Transaction& transaction, const Version& version, RowLockMode mode) PGWISP_REQUIRES(latch_);
  void count_rows(std::ptrdiff_t change) PGWISP_REQUIRES(latch_);
  void count_changes(std::int64_t count) PGWISP_REQUIRES(latch_);
  /// One that serves the present rows; with `is_new`, one that no fork has.
  std::shared_ptr<SampleSlot> sample_slot(bool is_new) const;
  std::shared_ptr<SampleSlot> held_sample_slot(bool is_new) const PGWISP_REQUIRES(latch_);
  /// A sample keeps its rows from being freed.
  void drop_stale_sample() noexcept PGWISP_REQUIRES(latch_);
  void commit(const Write& write, Stamp time) noexcept;
  void unlock(const Write& write, ShortId holder) noexcept;
  void undo(const Write& write) noexcept;
  void reclaim(RowId first, std::size_t count, std::vector<StoredValues>& moved) noexcept;
  void erase(RowId id) noexcept PGWISP_REQUIRES(latch_);
  void note_loose_end(RowId id) PGWISP_REQUIRES(latch_);
  /// For a new copy with its indexes: undoes the work of the source's open transactions, and frees its garbage.
  void keep_committed_rows();
  void keep_if_committed(RowId id) PGWISP_REQUIRES(latch_);

  const StoreId id_;
  std::atomic<std::size_t> live_rows_{0};
  std::atomic<std::int64_t> changes_{0};
  std::atomic<std::size_t> narrowest_{SIZE_MAX};
  std::atomic<std::size_t> widest_{0};
  /// Also guards the indexes' trees. Nothing suspends or evaluates SQL under it.
  mutable SharedLatch<LatchRank::table> latch_;
  VersionHeap versions_ PGWISP_GUARDED_BY(latch_);
  std::vector<Index*> indexes_ PGWISP_GUARDED_BY(latch_);
  /// The pending stamps and the dead versions, of which none lies before the row `first_loose_`.
  std::size_t loose_ends_ PGWISP_GUARDED_BY(latch_) = 0;
  RowId first_loose_ PGWISP_GUARDED_BY(latch_) = no_row;
  /// Made on first use.
  std::unique_ptr<RowLocks> row_locks_ PGWISP_GUARDED_BY(latch_);
  mutable std::shared_ptr<SampleSlot> sample_slot_ PGWISP_GUARDED_BY(latch_);
};

}  // namespace pgwisp::storage
