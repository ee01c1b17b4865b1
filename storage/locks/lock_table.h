#pragma once

#include <array>
#include <atomic>
#include <list>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/latch.h"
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

  /// Notes where to find the runner of a transaction. It takes no latch, so a later transaction may overwrite it.
  void note_runner(const LockOwner& owner, ShortId id) noexcept {
    likely_runner(id).store(owner.number_, std::memory_order_relaxed);
  }

  Answer request(LockOwner& owner, const LockTag& tag, LockMode mode, bool may_queue);
  void release(LockOwner& owner, const LockTag& tag, LockMode mode) noexcept;
  /// Queues the owner until the present holders of conflicting modes are gone; false if there are none.
  bool request_holders(LockOwner& owner, const LockTag& tag, LockMode mode);
  /// Queues the owner for the end of a transaction; false if that is not running.
  bool request_transaction(LockOwner& owner, ShortId id);
  void wake_waiters_for(const LockOwner& owner) noexcept;

  void hand_over(LockOwner& owner, LockOwner& keeper) noexcept;
  std::vector<ShortId> running_transactions();

  bool is_waiting(const LockOwner& owner);
  /// Takes the owner out of its queue; false if it had been granted already.
  bool withdraw(const LockOwner& owner) noexcept;
  /// Lets waiters jump their queues where that undoes a cycle through the owner. If one remains, withdraws the
  /// owner and describes the cycle.
  std::optional<std::string> resolve_deadlock(const LockOwner& owner);

  std::vector<LockListing> list();
  std::vector<std::int32_t> blocking_processes(std::int32_t process_id);
  std::uint64_t steps();

 private:
  class CycleSearch;

  static constexpr std::size_t partitions = 1024;
  static constexpr std::size_t mode_count = static_cast<std::size_t>(LockMode::access_exclusive) + 1;

  /// An owner has one for each time that it was given the mode, or is queued for it.
  struct Claim {
    LockOwner* owner;
    LockMode mode;
    /// Rises with each claim that is made.
    std::uint64_t serial;
  };
  using Claims = std::list<Claim>;
  struct Lock {
    std::vector<Claim> granted;
    Claims queue;
    /// Those who only wait for the granted claims that are older than theirs.
    Claims watchers;
    /// How many in the queue want each mode.
    std::array<std::uint32_t, mode_count> wanting{};

    LockModes wanted_modes() const;
    std::uint32_t& count_wanting(LockMode mode) { return wanting[static_cast<std::size_t>(mode)]; }
  };
  /// A summary of granted claims.
  class Holders {
   public:
    explicit Holders(const std::vector<Claim>& granted);
    LockModes modes_of_others(const LockOwner* owner) const;

   private:
    LockModes held_ = 0;
    /// For each mode, its holder if it has just one.
    std::array<const LockOwner*, mode_count> only_holder_{};
  };
  struct Wait {
    LockTag tag;
    LockMode mode;
    Task* task;
    /// Who runs the transaction that is awaited, if one is.
    const LockOwner* runner = nullptr;
    /// The list that the waiter is in, and its place there.
    Claims* line = nullptr;
    Claims::iterator place;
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

  /// Consecutive ids get different cache lines.
  std::atomic<std::uint64_t>& likely_runner(ShortId id) { return likely_runners_[id * 9 % likely_runners_.size()]; }
  LockOwner* find_runner(ShortId id) PGWISP_REQUIRES(mutex_);

  static bool is_awaited_by(const Claim& watcher, const Claim& held);
  static bool must_wait(const Lock& lock, const Claim& watcher);
  Answer enter(Lock& lock, LockOwner& owner, const LockTag& tag, LockMode mode, bool may_queue) PGWISP_REQUIRES(mutex_);
  void gather_fast_path_locks(const LockTag& tag, Lock& lock) PGWISP_REQUIRES(mutex_);
  void start_wait(Wait wait, Claims& line, Claims::iterator before, LockOwner& owner) PGWISP_REQUIRES(mutex_);
  void wake(const LockOwner* waiter) noexcept PGWISP_REQUIRES(mutex_);
  void settle(Locks::iterator lock, LockModes unblocked) noexcept PGWISP_REQUIRES(mutex_);
  void grant_queued(Lock& lock, LockModes unblocked) noexcept PGWISP_REQUIRES(mutex_);
  void forget_request(const LockTag& tag, LockMode mode) noexcept;
  bool end_wait(const LockOwner& owner) noexcept PGWISP_REQUIRES(mutex_);

  bool may_be_in_cycle(const LockOwner* owner) PGWISP_REQUIRES(mutex_);
  std::vector<Blocker> find_cycle(const LockOwner* owner, bool through_queues) PGWISP_REQUIRES(mutex_);
  bool untangle_queues(const LockOwner* owner) PGWISP_REQUIRES(mutex_);
  void jump_queue(const LockOwner* waiter, const LockOwner* ahead) PGWISP_REQUIRES(mutex_);
  std::string describe(const LockOwner* owner, const std::vector<Blocker>& cycle) const PGWISP_REQUIRES(mutex_);

  std::array<std::atomic<std::uint32_t>, partitions> strong_requests_{};
  /// The numbers of owners, by the ids of their transactions.
  std::array<std::atomic<std::uint64_t>, 2048> likely_runners_{};
  Latch<LatchRank::lock_table> mutex_;
  /// In the order of their numbers.
  std::vector<LockOwner*> owners_ PGWISP_GUARDED_BY(mutex_);
  Locks locks_ PGWISP_GUARDED_BY(mutex_);
  std::uint64_t last_serial_ PGWISP_GUARDED_BY(mutex_) = 0;
  std::unordered_map<const LockOwner*, Wait> waits_ PGWISP_GUARDED_BY(mutex_);
  /// Those who wait for each owner's transaction.
  std::unordered_map<const LockOwner*, Claims> transaction_waiters_ PGWISP_GUARDED_BY(mutex_);
  std::uint64_t steps_ PGWISP_GUARDED_BY(mutex_) = 0;
};

}  // namespace pgwisp::storage
