#pragma once

#include <cstdint>
#include <mutex>
#include <shared_mutex>

#include "base/interrupts.h"

namespace pgwisp {

/// The order of latches: a thread takes one only while all that it holds are listed above it, so never two of a rank.
enum class LatchRank : std::uint8_t {
  sessions,           // the directory of sessions
  session_activity,   // what one session shows of itself
  notifications,      // channels and inboxes
  cluster,            // the databases and their connections
  published_catalog,  // the latest version of one catalog
  sequence_cache,     // refilling a session's cached values
  commit,             // a database's commit clock
  conflicts,          // a database's SERIALIZABLE transactions
  stores,             // a database's directory of stores
  table,              // a table's versions and indexes
  sequence,           // a sequence's counter
  garbage,            // a database's readers and dead versions
  lock_table,         // who holds and awaits each lock
  lock_owner,         // one session's locks
  first_use,          // something global that is set up on demand
};

/// A mutex for short work. Other fibers share the thread, so its holder must not wait, yield or check for interrupts.
/// That and the order of ranks are asserted; in a release this is the bare mutex.
template <LatchRank Rank, class Mutex = std::mutex>
class Latch {
 public:
  void lock() {
    note_taking();
    mutex_.lock();
  }
  void unlock() {
    mutex_.unlock();
    note_leaving();
  }
  void lock_shared() {
    note_taking();
    mutex_.lock_shared();
  }
  void unlock_shared() {
    mutex_.unlock_shared();
    note_leaving();
  }

 private:
  static constexpr std::uint32_t bit = 1U << static_cast<unsigned>(Rank);

  static void note_taking() {
    PGWISP_ASSERT(held_latches < bit, "latches are taken in the order of their ranks");
    if constexpr (checks_invariants) held_latches |= bit;
  }
  static void note_leaving() {
    if constexpr (checks_invariants) held_latches &= ~bit;
  }

  Mutex mutex_;
};

/// One that readers may hold together.
template <LatchRank Rank>
using SharedLatch = Latch<Rank, std::shared_mutex>;

}  // namespace pgwisp
