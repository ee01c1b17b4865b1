#pragma once

#include <cstdint>
#include <mutex>
#include <shared_mutex>

#include "runtime/interrupts.h"
#include "runtime/thread_safety.h"

namespace pgwisp {

/// The order of latches: a thread takes one only while all that it holds are listed above it, so never two of a rank.
enum class LatchRank : std::uint8_t {
  sessions,           // the directory of sessions, prepared transactions, exported snapshots, server settings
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
  plan_caches,        // the list of the threads' caches, held while they are emptied
  leaf,               // a pool or a table of the process, under which nothing else is taken
  scheduler,          // the runtime's own queues, which a wake takes
};

/// A mutex for short work. Other fibers share the thread, so its holder must not wait, yield or check for interrupts.
/// That and the order of ranks are asserted; in a release this is the bare mutex.
template <LatchRank Rank, class Mutex = std::mutex>
class PGWISP_THREAD_SAFETY(capability("latch")) Latch {
 public:
  void lock() PGWISP_ACQUIRES() {
    note_taking();
    mutex_.lock();
  }
  void unlock() PGWISP_RELEASES() {
    mutex_.unlock();
    note_leaving();
  }
  void lock_shared() PGWISP_ACQUIRES_SHARED() {
    note_taking();
    mutex_.lock_shared();
  }
  void unlock_shared() PGWISP_RELEASES_SHARED() {
    mutex_.unlock_shared();
    note_leaving();
  }
  /// Tells the analysis of a hold that it cannot see, as in a lambda or under another name for this latch.
  void assert_held() const PGWISP_THREAD_SAFETY(assert_capability()) {
    PGWISP_ASSERT((held_latches & bit) != 0, "the latch is held");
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

/// Holds a latch for a scope. Unlike the standard guards, it is seen by the analysis of `thread_safety.h`.
template <class Held>
class PGWISP_THREAD_SAFETY(scoped_lockable) Hold {
 public:
  explicit Hold(Held& latch) PGWISP_ACQUIRES(latch) : latch_(latch) { latch_.lock(); }
  Hold(const Hold&) = delete;
  Hold& operator=(const Hold&) = delete;
  ~Hold() PGWISP_RELEASES() {
    if (is_held_) latch_.unlock();
  }

  void unlock() PGWISP_RELEASES() {
    latch_.unlock();
    is_held_ = false;
  }
  void lock() PGWISP_ACQUIRES() {
    latch_.lock();
    is_held_ = true;
  }

 private:
  Held& latch_;
  bool is_held_ = true;
};

/// The same for a reader.
template <class Held>
class PGWISP_THREAD_SAFETY(scoped_lockable) SharedHold {
 public:
  explicit SharedHold(Held& latch) PGWISP_ACQUIRES_SHARED(latch) : latch_(latch) { latch_.lock_shared(); }
  SharedHold(const SharedHold&) = delete;
  SharedHold& operator=(const SharedHold&) = delete;
  ~SharedHold() PGWISP_RELEASES() {
    if (is_held_) latch_.unlock_shared();
  }

  void unlock() PGWISP_RELEASES() {
    latch_.unlock_shared();
    is_held_ = false;
  }
  void lock() PGWISP_ACQUIRES_SHARED() {
    latch_.lock_shared();
    is_held_ = true;
  }

 private:
  Held& latch_;
  bool is_held_ = true;
};

}  // namespace pgwisp
