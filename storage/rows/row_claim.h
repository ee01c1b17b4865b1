#pragma once

#include <optional>

#include "storage/locks/lock_tag.h"
#include "storage/rows/unsettled.h"
#include "storage/table.h"

namespace pgwisp::storage {

/// Gets a row ready to be written or locked: waits for whoever holds it, and follows the updates that they commit.
/// It holds the table's latch except while it waits, so the caller can act on a `done` before anybody else does.
class RowClaim {
 public:
  enum class Purpose : std::uint8_t { write, lock, lock_if_free };

  RowClaim(Table& table, const Snapshot& snapshot, RowLockMode mode, Purpose purpose);
  RowClaim(const RowClaim&) = delete;
  RowClaim& operator=(const RowClaim&) = delete;
  ~RowClaim();

  /// For a write, it locks the row only if the outcome is `changed`.
  WriteResult acquire(RowId id);

 private:
  const Version& version_at(RowId id) const PGWISP_REQUIRES(table_.latch_);
  const Version& deciding_version(const Version& version) const PGWISP_REQUIRES(table_.latch_);
  WriteResult own_change(RowId id, bool was_followed) const PGWISP_REQUIRES(table_.latch_);
  Stamp obstacle(const Version& version, RowId origin) const PGWISP_REQUIRES(table_.latch_);
  void wait_for(Stamp obstacle, const Version& version) PGWISP_REQUIRES(table_.latch_) PGWISP_UNCHECKED_LATCHING;

  Table& table_;
  const Snapshot& snapshot_;
  Transaction& transaction_;
  const RowLockMode mode_;
  const Purpose purpose_;
  /// A place in the row's queue, which is a lock that only waiters take.
  std::optional<LockTag> ticket_;
  Settlement settlement_;
  Hold<SharedLatch<LatchRank::table>> latch_;
};

}  // namespace pgwisp::storage
