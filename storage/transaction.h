#pragma once

#include <memory>

#include "storage/locks/lock_owner.h"
#include "storage/rows/write_log.h"
#include "storage/sequence.h"
#include "storage/snapshot.h"

namespace pgwisp::storage {

class Database;
class Index;
class SerializableTransaction;
class Table;
struct IndexDefinition;

enum class Isolation : std::uint8_t { read_committed, repeatable_read, serializable };

/// A position in a transaction's writes and locks. Releasing a savepoint is forgetting it.
struct Savepoint {
  std::size_t writes = 0;
  std::size_t locks = 0;
};

/// One session's transactions in one database, one after another. Only the session's task calls it.
/// After any call that writes has thrown, roll back, wholly or to a savepoint.
class Transaction {
 public:
  /// The manager and the database must outlive it.
  Transaction(LockManager& locks, Database& database, std::int32_t process_id);
  /// Rolls back, and frees the session's locks.
  ~Transaction();

  /// Starts at READ COMMITTED. It waits while the database is being cloned or restored.
  void begin();
  /// Only while `has_snapshot` is false. The two flags matter to SERIALIZABLE alone.
  void set_isolation(Isolation isolation, bool read_only = false, bool deferrable = false);
  /// The last step that can fail, with 40001. Publish changes to the catalog between this and `commit`.
  void prepare_commit();
  /// These two release the transaction's locks, and do nothing if none is open. They may let other tasks run.
  void commit() noexcept;
  void rollback() noexcept;
  /// After `prepare_commit`, in place of either: another object of the same database, which has run no transaction,
  /// takes the writes and the locks. Any one task may then commit that, or roll it back.
  void hand_over_to(Transaction& keeper) noexcept;
  /// Above READ COMMITTED and in place of the first snapshot: it will see the commits that one of another transaction
  /// sees. That one must last during the call, and for SERIALIZABLE be of such a transaction too.
  void adopt_snapshot(const Snapshot& other);

  Savepoint savepoint() noexcept;
  /// Undoes later writes, frees their rows, and releases later locks. The savepoint stays valid.
  void rollback_to(Savepoint savepoint) noexcept;

  /// Subtransactions only give rows their `xmin`. Starts one inside the first `depth`, which ends any others.
  void enter_subtransaction(std::size_t depth);
  /// Ends all but the first `depth`.
  void leave_subtransactions(std::size_t depth) noexcept;

  bool is_open() const { return open_; }
  bool is_in_subtransaction() const { return !subtransactions_.empty(); }
  Isolation isolation() const { return isolation_; }
  /// Whether a statement's snapshot has been taken.
  bool has_snapshot() const { return has_snapshot_; }
  /// As `txid_current()`; the first call assigns it.
  std::uint64_t id();
  /// 0 until the transaction writes or is asked for its id.
  std::uint64_t id_if_assigned() const { return id_; }
  Database& database() const { return database_; }
  /// As those of `Database`, but they share no state with other threads once a store has been found.
  Table& table(StoreId id);
  Index& index(StoreId id);
  LockOwner& locks() { return locks_; }
  /// Null unless its reads and writes are being tracked for SERIALIZABLE.
  SerializableTransaction* serializable() const { return serializable_.get(); }

  /// New stores, which vanish if the transaction rolls back.
  StoreId create_table();
  StoreId create_sequence(SequenceState state);
  /// An empty index; see `IndexBuilder`. The caller's lock on the table must keep other writers out.
  StoreId create_index(StoreId table, IndexDefinition definition);
  /// Frees a store at commit; a table takes its indexes with it. The caller's lock must keep all others out.
  void drop(StoreId store);
  bool has_created(StoreId store) const;

 private:
  friend class Database;
  friend class Snapshot;
  friend class Table;

  struct KnownStore {
    StoreId id = no_store;
    void* store = nullptr;
  };

  KnownStore& known_store(StoreId id);
  std::uint32_t row_creator() const { return subtransactions_.empty() ? id_ : subtransactions_.back(); }
  ShortId short_id() const { return static_cast<ShortId>(id_) & short_id_mask; }
  std::vector<Write>& writes() { return log_.front().writes; }
  /// Assigns the id and makes room for one `record`. Call it with no latch held.
  void prepare_write();
  void record(Write::Kind kind, StoreId store, RowId row = no_row) noexcept;
  void take_first_snapshot();
  void stamp(const Write& write, Stamp time) noexcept;
  Stamp take_commit_time() noexcept;
  void publish() noexcept;
  void publish_gradually() noexcept;
  void undo_to(std::size_t position) noexcept;
  void finish() noexcept;

  Database& database_;
  LockOwner locks_;
  /// Holds one log, or none until the next write.
  WriteLogs log_;
  /// Entries before this position lie before a savepoint, and must not grow.
  std::size_t sealed_ = 0;
  std::size_t rows_written_ = 0;
  std::uint64_t id_ = 0;
  /// Their ids, from the outermost; 0 until one writes.
  std::vector<std::uint32_t> subtransactions_;
  CommandNumber next_command_ = 0;
  /// Keeps the first snapshot's time above READ COMMITTED.
  Reader reader_;
  std::shared_ptr<SerializableTransaction> serializable_;
  Isolation isolation_ = Isolation::read_committed;
  bool open_ = false;
  bool has_snapshot_ = false;
  bool read_only_ = false;
  bool deferrable_ = false;
  /// Valid while the directory has had this many erasures.
  std::uint64_t known_erasures_ = 0;
  std::array<KnownStore, 32> known_stores_;
};

}  // namespace pgwisp::storage
