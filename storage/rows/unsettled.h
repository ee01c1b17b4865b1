#pragma once

#include <optional>
#include <utility>

#include "storage/database.h"
#include "storage/rows/version_heap.h"
#include "storage/transaction.h"

/// What a writer does about a stamp whose transaction has yet to end.
namespace pgwisp::storage {

inline bool is_own(Stamp stamp, const Transaction& transaction) {
  return stamp != never && is_pending(stamp) && writer_of(stamp) == (transaction.id_if_assigned() & short_id_mask);
}

/// Whether it is another transaction's, which is running, or is stamping a commit that no snapshot includes yet.
inline bool is_unsettled(Stamp stamp, const Transaction& transaction) {
  return stamp != never && stamp > transaction.database().now() && !is_own(stamp, transaction);
}

/// Whether a version, which may be null, keeps others from its key: none if it is dead, `never` if it is live, and
/// otherwise the stamp that keeps it from being known as either.
inline std::optional<Stamp> claim_on_key(const Version* version, const Transaction& transaction) {
  if (version == nullptr) return std::nullopt;
  if (is_unsettled(version->created, transaction)) return version->created;
  if (version->deleted == never || is_unsettled(version->deleted, transaction)) return version->deleted;
  return std::nullopt;
}

/// The waits of one attempt on a row or a key.
class Settlement {
 public:
  /// Unlocks the latch under which the stamp was read, waits until the stamp may have changed, and locks it again.
  template <class Guard>
  void await(Stamp stamp, Transaction& transaction, Guard& latch) PGWISP_UNCHECKED_LATCHING {
    if (is_pending(stamp)) {
      // A writer that undoes other work wakes its waiters too, which must not set back their timeouts.
      if (std::exchange(writer_, writer_of(stamp)) != writer_of(stamp)) since_ = std::chrono::steady_clock::now();
      transaction.locks().await_transaction(writer_, latch, since_);
    } else {
      latch.unlock();
      transaction.database().await_commit();
    }
    latch.lock();
  }

 private:
  ShortId writer_ = 0;
  Deadline since_;
};

}  // namespace pgwisp::storage
