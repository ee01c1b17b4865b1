#pragma once

#include <atomic>

#include "runtime/latch.h"
#include "storage/rows/stored_row.h"
#include "storage/rows/write_log.h"
#include "storage/snapshot.h"

namespace pgwisp::storage {

class Database;

/// Knows a database's readers, and frees the versions that commits have deleted once all earlier readers are gone.
/// It has no thread: transactions call `collect` as they write and as they end. Any thread may use it.
class GarbageCollector {
 public:
  explicit GarbageCollector(Database& database);

  /// Each sets the reader's time: to the present, to that of another reader, or to that of the earliest one.
  void add_reader(Reader& reader);
  void add_reader_beside(Reader& reader, Reader& other);
  void add_earliest_reader(Reader& reader);
  /// Does nothing to a reader that is not in the list.
  void remove_reader(Reader& reader) noexcept;

  /// Takes the logs of commits that have been published.
  void enqueue(WriteLogs& logs) noexcept;
  /// Drops them, when their tables are being replaced and nobody collects.
  void forget_logs() noexcept;
  bool has_work() const { return has_work_.load(std::memory_order_relaxed); }
  /// Frees up to about `budget` versions, and returns whether there may be more that it could free.
  /// `heed_readers` is false only when no reader will touch a row again.
  bool collect(std::size_t budget, bool heed_readers = true) noexcept;
  /// Frees one batch of the old copies of rows that `collect` has moved; false if there is none that it can.
  bool free_moved_rows() noexcept;

 private:
  struct MovedRows {
    /// Readers of this time or an earlier one may be using them.
    Stamp time = 0;
    std::vector<StoredValues> copies;
  };

  bool reclaim_some(std::size_t budget, bool heed_readers, std::vector<StoredValues>& moved) noexcept;
  void note_work() PGWISP_REQUIRES(mutex_) {
    has_work_.store(!queue_.empty() || !moved_.empty(), std::memory_order_relaxed);
  }
  static void link(Reader& reader, Reader& earlier, Stamp time);

  Database& database_;
  std::atomic<bool> has_work_{false};
  Latch<LatchRank::garbage> mutex_;
  /// The head of a ring. Its time is `never`, which is then the earliest when there are no readers.
  Reader readers_ PGWISP_GUARDED_BY(mutex_);
  WriteLogs queue_ PGWISP_GUARDED_BY(mutex_);
  std::list<MovedRows> moved_ PGWISP_GUARDED_BY(mutex_);
};

}  // namespace pgwisp::storage
