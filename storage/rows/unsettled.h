#pragma once

#include "storage/database.h"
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

/// Unlocks the latch under which the stamp was read, waits until the stamp may have changed, and locks it again.
template <class Latch>
void await_settlement(Stamp stamp, Transaction& transaction, Latch& latch) {
  if (is_pending(stamp)) {
    transaction.locks().await_transaction(writer_of(stamp), latch);
  } else {
    latch.unlock();
    transaction.database().await_commit();
  }
  latch.lock();
}

}  // namespace pgwisp::storage
