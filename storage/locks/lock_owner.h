#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <map>
#include <tuple>
#include <vector>

#include "runtime/latch.h"
#include "runtime/task.h"
#include "storage/locks/lock_tag.h"
#include "storage/stamp.h"

namespace pgwisp::storage {

class LockManager;
class LockTable;

/// One session's locks; only its task calls it. A session never conflicts with itself. A wait serves
/// interrupts, and raises 40P01 for a deadlock and 55P03 once `lock_timeout` has passed.
///
/// The three weakest modes on a relation are only noted here while nobody wants a strong one, so that
/// ordinary statements share no lock state.
class LockOwner {
 public:
  LockOwner(LockManager& manager, std::int32_t process_id);
  LockOwner(const LockOwner&) = delete;
  LockOwner& operator=(const LockOwner&) = delete;
  ~LockOwner();

  /// The settings of these names. A `lock_timeout` of 0 is none.
  std::chrono::milliseconds lock_timeout{0};
  std::chrono::milliseconds deadlock_timeout{1000};

  /// Locks until the transaction ends, or rolls back to an earlier savepoint. False if it was held already.
  bool acquire(const LockTag& tag, LockMode mode);
  /// The same, but returns whether the lock is held by `give_up`, which by default is at once.
  bool try_acquire(const LockTag& tag, LockMode mode, Deadline give_up = Deadline::min());
  /// Waits for those who now hold the lock in a conflicting mode. It takes nothing, and holds up nobody.
  void await_holders(const LockTag& tag, LockMode mode);
  /// As `acquire`, but others who come later go first, except for short spells that keep them from starving it.
  void acquire_politely(const LockTag& tag, LockMode mode);
  bool holds(const LockTag& tag, LockMode mode) const;
  /// Gives a transaction's lock back early, if it is held.
  void release(const LockTag& tag, LockMode mode) noexcept;

  /// Locks that outlast transactions, and must be released as often as they were taken.
  bool acquire_for_session(const LockTag& tag, LockMode mode, bool wait = true);
  /// False if it was not held.
  bool release_for_session(const LockTag& tag, LockMode mode) noexcept;
  void release_session_locks(LockKind kind) noexcept;

  std::int32_t process_id() const { return process_id_; }
  /// What the transaction has locked, perhaps more than once.
  std::vector<LockTag> transaction_tags() const;
  bool holds_for_session(const LockTag& tag) const;

  // The rest is for the storage layer.

  std::size_t mark() { return sealed_ = held_count(); }
  void release_to(std::size_t mark) noexcept;

  /// Gives the transaction and its locks to one that has neither. None of them may be held for the session too.
  void hand_over_to(LockOwner& keeper) noexcept;

  /// Stands for the id from just before that is taken, so that no list of the running ones can miss it.
  static constexpr ShortId taking_an_id = short_id_mask;
  /// Says which transaction this session runs, so that others can wait for it.
  void set_transaction(ShortId id) noexcept;
  /// Waits until another transaction ends or undoes some work. `latch` guards the row that it was seen to hold,
  /// and is unlocked once the wait is registered, so that no wake-up is lost. The timeouts count from `since`.
  template <class Guard>
  void await_transaction(ShortId id, Guard& latch, Deadline since) PGWISP_UNCHECKED_LATCHING {
    const bool running = start_awaiting(id);
    latch.unlock();
    if (running) await_wake(since);
  }
  void wake_transaction_waiters() noexcept;

 private:
  friend class LockTable;

  enum class Place : std::uint8_t { fast_path, table, released };
  struct Held {
    LockTag tag;
    LockMode mode;
    Place place;
    /// One more than the position of the previous lock in the same bucket.
    std::uint32_t previous;
  };
  using SessionKey = std::tuple<LockKind, Oid, std::uint32_t, std::uint64_t, LockMode>;

  /// These two need no latch, since other sessions change only the place of a lock.
  std::size_t position_of(const LockTag& tag, LockMode mode) const PGWISP_UNCHECKED_LATCHING;
  std::size_t held_count() const PGWISP_UNCHECKED_LATCHING { return held_.size(); }
  bool take(const LockTag& tag, LockMode mode, Deadline give_up);
  bool take_in_table(const LockTag& tag, LockMode mode, Deadline give_up);
  void push(const LockTag& tag, LockMode mode, Place place) PGWISP_REQUIRES(mutex_);
  Held pop() noexcept PGWISP_REQUIRES(mutex_);
  bool start_awaiting(ShortId id);
  void await_wake(Deadline since);
  template <class GiveBack>
  bool await_grant(Deadline since, Deadline give_up, const GiveBack& give_back);

  LockTable& table_;
  const std::int32_t process_id_;
  /// Rises with each owner that is made.
  std::uint64_t number_ = 0;
  std::atomic<ShortId> transaction_{0};
  std::atomic<bool> awaited_{false};

  /// Other sessions take it to look for fast-path locks.
  mutable Latch<LatchRank::lock_owner> mutex_;
  std::vector<Held> held_ PGWISP_GUARDED_BY(mutex_);
  std::array<std::uint32_t, 128> buckets_ PGWISP_GUARDED_BY(mutex_){};
  /// The latest mark; the locks before it keep their positions.
  std::size_t sealed_ = 0;
  std::map<SessionKey, std::size_t> session_counts_;
};

}  // namespace pgwisp::storage
