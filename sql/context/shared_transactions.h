#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "runtime/latch.h"
#include "types/oid.h"

namespace pgwisp {

namespace catalog {
class Transaction;
}
namespace storage {
class Snapshot;
class Transaction;
}  // namespace storage

/// A row of `pg_prepared_xacts`.
struct PreparedTransactionRow {
  std::string name;
  std::uint64_t id = 0;
  std::int64_t prepare_time = 0;
  Oid owner = oid::none;
  Oid database = oid::none;
};

/// The transactions that wait for COMMIT PREPARED. Any thread may use it.
class PreparedTransactions {
 public:
  explicit PreparedTransactions(std::size_t capacity);
  ~PreparedTransactions();

  /// Takes over the session's transaction, with its changes and its locks. After an error it is still the session's.
  void prepare(std::string_view name, catalog::Transaction& catalog);
  /// For a session of the same database, whose own transaction has done nothing.
  void finish(std::string_view name, bool commits, const catalog::Transaction& catalog);
  /// Whoever owns them, but not those that a session is preparing or finishing.
  void roll_back_all(Oid database);
  std::vector<PreparedTransactionRow> rows() const;

 private:
  struct Entry;

  Entry& reserve(std::unique_ptr<Entry> entry);
  Entry& claim(std::string_view name, const catalog::Transaction& catalog);
  void release(Entry& entry) noexcept;
  void remove(const Entry& entry) noexcept;

  const std::size_t capacity_;
  mutable Latch<LatchRank::sessions> mutex_;
  /// The keys are in the entries.
  std::map<std::string_view, std::unique_ptr<Entry>> entries_ PGWISP_GUARDED_BY(mutex_);
};

/// The snapshots of `pg_export_snapshot`, which their transactions own. Any thread may use it.
class ExportedSnapshots {
 public:
  struct Export {
    const storage::Snapshot* snapshot;
    bool is_serializable;
    bool is_read_only;
  };

  /// Gives its name.
  std::string add(const Export& exported, std::int32_t process_id);
  void remove(const std::string& name) noexcept;
  /// For a transaction above READ COMMITTED that has no snapshot yet.
  void import(std::string_view name, storage::Transaction& transaction, bool is_read_only);

 private:
  Latch<LatchRank::sessions> mutex_;
  std::map<std::string, Export, std::less<>> exports_ PGWISP_GUARDED_BY(mutex_);
  std::uint32_t last_number_ PGWISP_GUARDED_BY(mutex_) = 0;
};

}  // namespace pgwisp
