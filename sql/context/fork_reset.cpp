#include "sql/context/fork_reset.h"

#include <algorithm>
#include <chrono>

#include "catalog/cluster/cluster.h"
#include "catalog/cluster/database.h"
#include "sql/context/directory.h"
#include "sql/context/instance.h"
#include "sql/context/shared_transactions.h"
#include "storage/locks/lock_manager.h"
#include "storage/locks/lock_owner.h"

namespace pgwisp {
namespace {

/// A session cannot give way while its client leaves a result unread, or a routine catches every error.
constexpr std::chrono::seconds time_to_give_way{5};
constexpr std::chrono::milliseconds longest_wait_at_gate{100};

void signal_open_transactions(const catalog::Database& fork, SessionLink::Signal signal, Instance& instance) {
  for (const storage::LockListing& lock : instance.cluster().locks().list()) {
    if (lock.granted && lock.tag == fork.stores->gate()) instance.sessions().signal(lock.process_id, signal);
  }
  instance.prepared_transactions().roll_back_all(fork.stores->oid());
}

}  // namespace

void reset_fork(catalog::Database& fork, Instance& instance) {
  const Deadline start = std::chrono::steady_clock::now();
  storage::LockOwner locks(instance.cluster().locks(), 0);
  ++fork.waiting_resets;
  try {
    // Transactions may begin between two waits, and are then signalled in their turn.
    std::chrono::milliseconds wait{1};
    for (Deadline give_up = Deadline::min(); !instance.cluster().try_restore(fork, locks, give_up);) {
      const bool is_late = std::chrono::steady_clock::now() > start + time_to_give_way;
      signal_open_transactions(fork, is_late ? SessionLink::terminate : SessionLink::give_way, instance);
      wait = std::min(2 * wait, longest_wait_at_gate);
      give_up = std::chrono::steady_clock::now() + wait;
    }
  } catch (...) {
    --fork.waiting_resets;
    throw;
  }
}

SqlError lost_to_reset() {
  return SqlError(SqlState::serialization_failure, "could not serialize access due to a reset of the database")
      .detail("pgwisp_reset() was called while this transaction was open.");
}

}  // namespace pgwisp
