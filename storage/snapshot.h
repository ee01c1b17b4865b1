#pragma once

#include "storage/stamp.h"

namespace pgwisp::storage {

class Transaction;

/// A reader's place in its database's list of readers, which is ordered by time.
struct Reader {
  Stamp time = 0;
  Reader* earlier = nullptr;
  Reader* later = nullptr;
};

/// One command's view of the database: what was committed before it, and what its transaction's earlier
/// commands wrote. Writes name the snapshot of their command, and are not seen by it. While a snapshot
/// exists, no row that it could see is freed. It must not outlive its `Transaction` object.
class Snapshot {
 public:
  enum class Kind : std::uint8_t {
    /// As the isolation level says.
    statement,
    /// Sees all commits so far at any level, and takes no part in SERIALIZABLE's checks. For constraints and DDL.
    latest,
  };

  /// Starts a new command of a transaction that has begun.
  explicit Snapshot(Transaction& transaction, Kind kind = Kind::statement);
  /// Sees the same, and may outlast the other.
  explicit Snapshot(const Snapshot& other);
  /// Starts a new command that sees the same commits as an earlier one, and all that its transaction has written since.
  struct SameCommits {};
  Snapshot(const Snapshot& earlier, SameCommits);
  Snapshot& operator=(const Snapshot&) = delete;
  ~Snapshot();

  Transaction& transaction() const { return transaction_; }
  const Visibility& visibility() const { return visibility_; }
  CommandNumber command() const { return visibility_.command; }
  /// Whether what it reads is recorded for SERIALIZABLE.
  bool is_serializable() const { return serializable_; }

 private:
  friend class Transaction;

  Transaction& transaction_;
  Visibility visibility_;
  mutable Reader reader_;
  bool serializable_ = false;
};

}  // namespace pgwisp::storage
