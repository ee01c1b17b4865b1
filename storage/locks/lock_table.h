#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/latch.h"
#include "storage/locks/lock_manager.h"
#include "storage/locks/lock_owner.h"

namespace pgwisp::storage {

/// Whether the mode may be noted by its owner alone, and whether it conflicts with one that may.
bool is_weak(const LockTag& tag, LockMode mode);
bool is_strong(const LockTag& tag, LockMode mode);

/// The shared side of locking: who holds what, and who waits, first come first served. One latch guards it.
class LockTable {
 public:
  enum class Answer : std::uint8_t { granted, queued, refused };

  void add_owner(LockOwner& owner);
  void remove_owner(LockOwner& owner) noexcept;

  /// Whether anybody may hold or want a strong mode on the tag. Ask it under the owner's mutex.
  bool is_contested(const LockTag& tag) const { return strong_requests_[tag.hash() % partitions].load() != 0; }

  Answer request(LockOwner& owner, const LockTag& tag, LockMode mode, bool may_queue);
  void release(LockOwner& owner, const LockTag& tag, LockMode mode) noexcept;
  /// Queues the owner until the present holders of conflicting modes are gone; false if there are none.
  bool request_holders(LockOwner& owner, const LockTag& tag, LockMode mode);
  /// Queues the owner for the end of a transaction; false if that is not running.
  bool request_transaction(LockOwner& owner, ShortId id);
  void wake_waiters_for(const LockOwner& owner) noexcept;

  bool is_waiting(const LockOwner& owner);
  /// Takes the owner out of its queue; false if it had been granted already.
  bool withdraw(const LockOwner& owner) noexcept;
  /// Lets waiters jump their queues where that undoes a cycle through the owner. If one remains, withdraws the
  /// owner and describes the cycle.
  std::optional<std::string> resolve_deadlock(const LockOwner& owner);

  std::vector<LockListing> list();
  std::vector<std::int32_t> blocking_processes(std::int32_t process_id);

 private:
  static constexpr std::size_t partitions = 1024;

  /// An owner has one for each time that it was given the mode, or is queued for it.
  struct Claim {
    LockOwner* owner;
    LockMode mode;
    /// Rises with each claim that is made.
    std::uint64_t serial;
  };
  struct Lock {
    std::vector<Claim> granted;
    std::vector<Claim> queue;
    /// Those who only wait for the granted claims that are older than theirs.
    std::vector<Claim> watchers;
  };
  struct Wait {
    LockTag tag;
    LockMode mode;
    Task* task;
    /// Who runs the transaction that is awaited, if one is.
    const LockOwner* runner;
  };
  struct Blocker {
    const LockOwner* owner;
    /// It does not hold the lock, but is ahead in the queue.
    bool only_queued;
  };
  struct TagHash {
    std::size_t operator()(const LockTag& tag) const { return tag.hash(); }
  };
  using Locks = std::unordered_map<LockTag, Lock, TagHash>;

  static LockModes held_by_others(const Lock& lock, const LockOwner* owner);
  static bool is_awaited_by(const Claim& watcher, const Claim& held);
  static bool must_wait(const Lock& lock, const Claim& watcher);
  Answer enter(Lock& lock, LockOwner& owner, const LockTag& tag, LockMode mode, bool may_queue);
  void gather_fast_path_locks(const LockTag& tag, Lock& lock);
  void settle(Locks::iterator lock) noexcept;
  void forget_request(const LockTag& tag, LockMode mode) noexcept;
  bool end_wait(const LockOwner& owner) noexcept;

  std::vector<Blocker> blockers_of(const LockOwner* owner) const;
  std::vector<Blocker> find_cycle(const LockOwner* owner, bool through_queues) const;
  bool untangle_queues(const LockOwner* owner);
  void jump_queue(const LockOwner* waiter, const LockOwner* ahead);
  std::string describe(const LockOwner* owner, const std::vector<Blocker>& cycle) const;

  std::array<std::atomic<std::uint32_t>, partitions> strong_requests_{};
  Latch<LatchRank::lock_table> mutex_;
  std::vector<LockOwner*> owners_;
  Locks locks_;
  std::uint64_t last_serial_ = 0;
  std::unordered_map<const LockOwner*, Wait> waits_;
};

}  // namespace pgwisp::storage
