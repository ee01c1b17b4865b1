#include "storage/rows/row_claim.h"

#include "base/sql_error.h"
#include "storage/rows/row_locks.h"
#include "storage/rows/stored_row.h"
#include "storage/rows/unsettled.h"

namespace pgwisp::storage {
namespace {

/// Table modes that conflict with each other just as the row modes do.
LockMode ticket_mode(RowLockMode mode) {
  constexpr LockMode modes[] = {LockMode::access_share, LockMode::row_share, LockMode::exclusive,
                                LockMode::access_exclusive};
  return modes[static_cast<int>(mode)];
}

ShortId short_id_of(const Transaction& transaction) { return transaction.id_if_assigned() & short_id_mask; }

}  // namespace

RowClaim::RowClaim(Table& table, const Snapshot& snapshot, RowLockMode mode, Purpose purpose)
    : table_(table),
      snapshot_(snapshot),
      transaction_(snapshot.transaction()),
      mode_(mode),
      purpose_(purpose),
      latch_(table.latch_) {}

RowClaim::~RowClaim() {
  if (ticket_) transaction_.locks().release(*ticket_, ticket_mode(mode_));
}

const Version& RowClaim::version_at(RowId id) const {
  const Version* version = table_.versions_.find(id);
  if (version == nullptr) throw SqlError(SqlState::internal_error, "row version {} does not exist", id);
  return *version;
}

/// A key-share lock looks past the updates of others that keep the key.
const Version& RowClaim::deciding_version(const Version& first) const {
  const Version* version = &first;
  while (mode_ == RowLockMode::key_share && version->deleted != never && version->key_changed == 0 &&
         !is_own(version->deleted, transaction_)) {
    version = &version_at(version->successor);
  }
  return *version;
}

/// The stamp of a transaction to wait for before a version that no commit has deleted can be had, or `never`.
Stamp RowClaim::obstacle(const Version& version, RowId origin) const {
  if (is_unsettled(version.deleted, transaction_)) return version.deleted;
  if (table_.row_locks_ == nullptr) return never;
  const ShortId blocker = table_.row_locks_->blocker(origin, short_id_of(transaction_), mode_);
  return blocker != 0 ? pending_stamp(blocker, 0) : never;
}

/// The outcome for a version that this transaction has deleted. Where another's update led there, the last change
/// counts.
WriteResult RowClaim::own_change(RowId id, bool was_followed) const {
  const Version* version = &version_at(id);
  while (was_followed && version->successor != no_row && version_at(version->successor).deleted != never) {
    version = &version_at(id = version->successor);
  }
  if (was_followed && version->successor == no_row) return {Outcome::deleted, {}};
  const bool by_this_command = command_of(version->deleted) == snapshot_.command();
  return {by_this_command ? Outcome::changed_by_this_command : Outcome::changed_by_later_command,
          version->row(table_.id(), id)};
}

WriteResult RowClaim::acquire(RowId id) {
  table_.latch_.assert_held();
  for (const RowId first = id;;) {
    const Version& version = version_at(id);
    if (is_own(version.deleted, transaction_)) return own_change(id, id != first);
    const Version& deciding = deciding_version(version);
    if (deciding.deleted <= transaction_.database().now()) {
      const bool updated = deciding.successor != no_row;
      if (transaction_.isolation() != Isolation::read_committed) {
        throw SqlError(SqlState::serialization_failure, "could not serialize access due to concurrent {}",
                       updated || deciding.has_moved != 0 || purpose_ != Purpose::write ? "update" : "delete");
      }
      if (deciding.has_moved != 0) {
        throw SqlError(SqlState::serialization_failure,
                       "tuple to be locked was already moved to another partition due to concurrent update");
      }
      if (!updated) return {Outcome::deleted, {}};
      id = deciding.successor;
      continue;
    }
    const RowId origin = StoredRow::of(version.values).origin;
    if (const Stamp stamp = obstacle(deciding, origin); stamp != never) {
      if (purpose_ == Purpose::lock_if_free && is_pending(stamp)) return {Outcome::busy, {}};
      wait_for(stamp, version);
      continue;
    }
    // The commit that deleted it may have been published since the clock was first read.
    if (deciding.deleted != never && !is_own(deciding.deleted, transaction_)) continue;
    if (id != first || purpose_ != Purpose::write) table_.add_lock(transaction_, version, mode_);
    return {id == first ? Outcome::done : Outcome::changed, version.row(table_.id(), id)};
  }
}

void RowClaim::wait_for(Stamp obstacle, const Version& version) {
  const RowId origin = StoredRow::of(version.values).origin;
  // One who holds the row already must not queue behind those who wait for it.
  const bool is_holder = table_.row_locks_ != nullptr &&
                         table_.row_locks_->holds(origin, short_id_of(transaction_), RowLockMode::key_share);
  if (ticket_ || is_holder || is_own(version.created, transaction_) || !is_pending(obstacle)) {
    settlement_.await(obstacle, transaction_, latch_);
    return;
  }
  const LockTag ticket{LockKind::tuple, transaction_.database().oid(), table_.id(), origin};
  latch_.unlock();
  transaction_.locks().acquire(ticket, ticket_mode(mode_));
  ticket_ = ticket;
  latch_.lock();
}

}  // namespace pgwisp::storage
