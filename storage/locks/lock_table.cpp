#include "storage/locks/lock_table.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "base/sql_error.h"

namespace pgwisp::storage {
namespace {

constexpr LockModes strong_modes = mode_bit(LockMode::share) | mode_bit(LockMode::share_row_exclusive) |
                                   mode_bit(LockMode::exclusive) | mode_bit(LockMode::access_exclusive);

bool has_fast_path(const LockTag& tag) { return tag.kind == LockKind::relation || tag.kind == LockKind::database_use; }

template <class T>
void make_room(std::vector<T>& elements, std::size_t more) {
  if (elements.size() + more > elements.capacity()) elements.reserve(2 * elements.size() + more);
}

}  // namespace

bool is_weak(const LockTag& tag, LockMode mode) { return mode <= LockMode::row_exclusive && has_fast_path(tag); }
bool is_strong(const LockTag& tag, LockMode mode) { return (mode_bit(mode) & strong_modes) != 0 && has_fast_path(tag); }

void LockTable::add_owner(LockOwner& owner) {
  const Hold guard(mutex_);
  owner.number_ = ++last_serial_;
  owners_.push_back(&owner);
}

void LockTable::remove_owner(LockOwner& owner) noexcept {
  wake_waiters_for(owner);
  const Hold guard(mutex_);
  std::erase(owners_, &owner);
  transaction_waiters_.erase(&owner);
}

LockModes LockTable::Lock::wanted_modes() const {
  LockModes modes = 0;
  for (std::size_t mode = 0; mode < mode_count; ++mode) modes |= wanting[mode] > 0 ? 1U << mode : 0;
  return modes;
}

LockTable::Holders::Holders(const std::vector<Claim>& granted) {
  for (const Claim& claim : granted) {
    const LockOwner*& only = only_holder_[static_cast<std::size_t>(claim.mode)];
    only = (held_ & mode_bit(claim.mode)) == 0 || only == claim.owner ? claim.owner : nullptr;
    held_ |= mode_bit(claim.mode);
  }
}

LockModes LockTable::Holders::modes_of_others(const LockOwner* owner) const {
  LockModes own = 0;
  for (std::size_t mode = 0; mode < mode_count; ++mode) own |= only_holder_[mode] == owner ? 1U << mode : 0;
  return held_ & ~own;
}

LockTable::Answer LockTable::request(LockOwner& owner, const LockTag& tag, LockMode mode, bool may_queue) {
  const Hold guard(mutex_);
  const auto lock = locks_.try_emplace(tag).first;
  if (is_strong(tag, mode)) ++strong_requests_[tag.hash() % partitions];
  const auto give_up = [&] {
    mutex_.assert_held();
    forget_request(tag, mode);
    settle(lock, 0);
  };
  try {
    if (is_strong(tag, mode)) gather_fast_path_locks(tag, lock->second);
    const Answer answer = enter(lock->second, owner, tag, mode, may_queue);
    if (answer == Answer::refused) give_up();
    return answer;
  } catch (...) {
    give_up();
    throw;
  }
}

void LockTable::gather_fast_path_locks(const LockTag& tag, Lock& lock) {
  // An earlier strong request has gathered them, and keeps others off the fast path.
  const auto is_strong_claim = [&](const Claim& claim) { return is_strong(tag, claim.mode); };
  if ((lock.wanted_modes() & strong_modes) != 0 || std::ranges::any_of(lock.granted, is_strong_claim)) return;
  steps_ += owners_.size();
  for (LockOwner* owner : owners_) {
    const Hold guard(owner->mutex_);
    for (auto link = owner->buckets_[tag.hash() % owner->buckets_.size()]; link != 0;) {
      LockOwner::Held& held = owner->held_[link - 1];
      link = held.previous;
      if (held.place != LockOwner::Place::fast_path || held.tag != tag) continue;
      make_room(lock.granted, lock.queue.size() + 1);
      lock.granted.push_back({owner, held.mode, ++last_serial_});
      held.place = LockOwner::Place::table;
    }
  }
}

LockTable::Answer LockTable::enter(Lock& lock, LockOwner& owner, const LockTag& tag, LockMode mode, bool may_queue) {
  // There is always room for the whole queue, so that releasing allocates nothing.
  make_room(lock.granted, lock.queue.size() + 1);
  LockModes own = 0;
  LockModes in_the_way = 0;
  for (const Claim& claim : lock.granted) (claim.owner == &owner ? own : in_the_way) |= mode_bit(claim.mode);
  steps_ += lock.granted.size();

  const LockModes conflicts = modes_conflicting_with(mode);
  auto place = lock.queue.end();
  if (own == 0 || !may_queue) {
    in_the_way |= lock.wanted_modes();
  } else {
    // A holder goes ahead of those who wait for it, since behind them it would deadlock.
    place = lock.queue.begin();
    for (; place != lock.queue.end() && (modes_conflicting_with(place->mode) & own) == 0; ++place, ++steps_) {
      in_the_way |= mode_bit(place->mode);
    }
  }
  if ((own & mode_bit(mode)) != 0 || (in_the_way & conflicts) == 0) {
    lock.granted.push_back({&owner, mode, ++last_serial_});
    return Answer::granted;
  }
  if (!may_queue) return Answer::refused;
  if (place != lock.queue.end() && std::ranges::any_of(lock.granted, [&](const Claim& claim) {
        return claim.owner == place->owner && (mode_bit(claim.mode) & conflicts) != 0;
      })) {
    throw SqlError(SqlState::deadlock_detected, "deadlock detected")
        .detail("Processes {} and {} each want a stronger mode of a lock that both hold.", owner.process_id(),
                place->owner->process_id());
  }
  start_wait({tag, mode, &current_task()}, lock.queue, place, owner);
  ++lock.count_wanting(mode);
  return Answer::queued;
}

void LockTable::start_wait(Wait wait, Claims& line, Claims::iterator before, LockOwner& owner) {
  Claims claim{{&owner, wait.mode, ++last_serial_}};
  wait.line = &line;
  wait.place = claim.begin();
  waits_.emplace(&owner, wait);
  line.splice(before, claim);
}

void LockTable::wake(const LockOwner* waiter) noexcept {
  const auto wait = waits_.find(waiter);
  wait->second.task->wake();
  wait->second.line->erase(wait->second.place);
  waits_.erase(wait);
}

void LockTable::forget_request(const LockTag& tag, LockMode mode) noexcept {
  if (is_strong(tag, mode)) --strong_requests_[tag.hash() % partitions];
}

/// Ends the waits that can now end, and forgets a lock that nobody holds or wants. Only those who want one of the
/// `unblocked` modes have lost an obstacle.
void LockTable::settle(Locks::iterator lock, LockModes unblocked) noexcept {
  grant_queued(lock->second, unblocked);
  Claims& watchers = lock->second.watchers;
  for (auto next = watchers.begin(); unblocked != 0 && next != watchers.end(); ++steps_) {
    if (const Claim& watcher = *next++; !must_wait(lock->second, watcher)) wake(watcher.owner);
  }
  if (lock->second.granted.empty()) locks_.erase(lock);
}

void LockTable::grant_queued(Lock& lock, LockModes unblocked) noexcept {
  if (lock.queue.empty() || (unblocked &= lock.wanted_modes()) == 0) return;
  const Holders holders(lock.granted);
  steps_ += lock.granted.size();
  for (auto next = lock.queue.begin(); unblocked != 0 && next != lock.queue.end(); ++steps_) {
    const Claim claim = *next++;
    const LockModes conflicts = modes_conflicting_with(claim.mode);
    if ((unblocked & mode_bit(claim.mode)) != 0 && (conflicts & holders.modes_of_others(claim.owner)) == 0) {
      lock.granted.push_back(claim);
      --lock.count_wanting(claim.mode);
      wake(claim.owner);
    }
    unblocked &= ~conflicts;  // granted or not, it is in the way of those behind it
  }
}

void LockTable::release(LockOwner& owner, const LockTag& tag, LockMode mode) noexcept {
  const Hold guard(mutex_);
  const auto lock = locks_.find(tag);
  auto& granted = lock->second.granted;
  granted.erase(
      std::ranges::find_if(granted, [&](const Claim& claim) { return claim.owner == &owner && claim.mode == mode; }));
  forget_request(tag, mode);
  settle(lock, modes_conflicting_with(mode));
}

bool LockTable::is_awaited_by(const Claim& watcher, const Claim& held) {
  return held.owner != watcher.owner && held.serial < watcher.serial &&
         (mode_bit(held.mode) & modes_conflicting_with(watcher.mode)) != 0;
}

bool LockTable::must_wait(const Lock& lock, const Claim& watcher) {
  return std::ranges::any_of(lock.granted, [&](const Claim& held) { return is_awaited_by(watcher, held); });
}

bool LockTable::request_holders(LockOwner& owner, const LockTag& tag, LockMode mode) {
  const Hold guard(mutex_);
  const auto lock = locks_.try_emplace(tag).first;
  try {
    gather_fast_path_locks(tag, lock->second);
    if (must_wait(lock->second, {&owner, mode, last_serial_ + 1})) {
      start_wait({tag, mode, &current_task()}, lock->second.watchers, lock->second.watchers.end(), owner);
      return true;
    }
  } catch (...) {
    settle(lock, 0);
    throw;
  }
  settle(lock, 0);
  return false;
}

LockOwner* LockTable::find_runner(ShortId id) {
  const auto runs_it = [this, id](const LockOwner* owner) {
    mutex_.assert_held();
    ++steps_;
    return owner->transaction_ == id;
  };
  auto runner = std::ranges::lower_bound(owners_, likely_runner(id).load(), {}, &LockOwner::number_);
  if (runner != owners_.end() && runs_it(*runner)) return *runner;
  runner = std::ranges::find_if(owners_, runs_it);
  if (runner == owners_.end()) return nullptr;
  note_runner(**runner, id);
  return *runner;
}

bool LockTable::request_transaction(LockOwner& owner, ShortId id) {
  const Hold guard(mutex_);
  LockOwner* runner = find_runner(id);
  if (runner == nullptr) return false;
  Claims& waiters = transaction_waiters_[runner];
  const LockTag tag{LockKind::transaction, oid::none, 0, id};
  start_wait({tag, LockMode::share, &current_task(), runner}, waiters, waiters.end(), owner);
  runner->awaited_ = true;
  return true;
}

void LockTable::wake_waiters_for(const LockOwner& owner) noexcept {
  const Hold guard(mutex_);
  const auto waiters = transaction_waiters_.find(&owner);
  for (; waiters != transaction_waiters_.end() && !waiters->second.empty(); ++steps_) {
    wake(waiters->second.front().owner);
  }
}

void LockTable::hand_over(LockOwner& owner, LockOwner& keeper) noexcept {
  const Hold guard(mutex_);
  Hold giving(owner.mutex_);
  std::vector<LockOwner::Held> locks = std::exchange(owner.held_, {});
  const auto buckets = std::exchange(owner.buckets_, {});
  giving.unlock();
  for (const LockOwner::Held& held : locks) {
    if (held.place != LockOwner::Place::table) continue;
    for (Claim& claim : locks_.find(held.tag)->second.granted) {
      if (claim.owner == &owner) claim.owner = &keeper;
    }
  }
  keeper.set_transaction(owner.transaction_.exchange(0));
  if (auto waiters = transaction_waiters_.extract(&owner)) {
    for (const Claim& waiter : waiters.mapped()) waits_.find(waiter.owner)->second.runner = &keeper;
    waiters.key() = &keeper;
    transaction_waiters_.insert(std::move(waiters));
    keeper.awaited_ = true;
  }
  const Hold taking(keeper.mutex_);
  keeper.held_ = std::move(locks);
  keeper.buckets_ = buckets;
}

std::vector<ShortId> LockTable::running_transactions() {
  const Hold guard(mutex_);
  std::vector<ShortId> ids;
  for (const LockOwner* owner : owners_) {
    ShortId id = owner->transaction_;
    // The owner's thread is between two stores, and takes no latch there.
    for (; id == LockOwner::taking_an_id; id = owner->transaction_) std::this_thread::yield();
    if (id != 0) ids.push_back(id);
  }
  return ids;
}

bool LockTable::is_waiting(const LockOwner& owner) {
  const Hold guard(mutex_);
  return waits_.contains(&owner);
}

bool LockTable::withdraw(const LockOwner& owner) noexcept {
  const Hold guard(mutex_);
  return end_wait(owner);
}

bool LockTable::end_wait(const LockOwner& owner) noexcept {
  const auto found = waits_.find(&owner);
  if (found == waits_.end()) return false;
  const Wait wait = found->second;
  waits_.erase(found);
  wait.line->erase(wait.place);
  if (wait.runner != nullptr) return true;
  const auto lock = locks_.find(wait.tag);
  if (wait.line == &lock->second.queue) {
    --lock->second.count_wanting(wait.mode);
    forget_request(wait.tag, wait.mode);
    settle(lock, modes_conflicting_with(wait.mode));
  }
  return true;
}

std::uint64_t LockTable::steps() {
  const Hold guard(mutex_);
  return steps_;
}

std::vector<LockListing> LockTable::list() {
  const Hold guard(mutex_);
  std::vector<LockListing> rows;
  const auto add = [&](const LockTag& tag, LockMode mode, const LockOwner* owner, bool granted, bool fast_path) {
    rows.push_back({tag, mode, owner->process_id(), granted, fast_path});
  };
  for (const LockOwner* owner : owners_) {
    const Hold owner_guard(owner->mutex_);
    for (const LockOwner::Held& held : owner->held_) {
      if (held.place == LockOwner::Place::fast_path) add(held.tag, held.mode, owner, true, true);
    }
    if (const ShortId id = owner->transaction_; id != 0 && id != LockOwner::taking_an_id) {
      add({LockKind::transaction, oid::none, 0, id}, LockMode::exclusive, owner, true, false);
    }
  }
  for (const auto& [tag, lock] : locks_) {
    std::unordered_map<const LockOwner*, LockModes> listed;
    for (const Claim& claim : lock.granted) {
      LockModes& modes = listed[claim.owner];
      if ((modes & mode_bit(claim.mode)) == 0) add(tag, claim.mode, claim.owner, true, false);
      modes |= mode_bit(claim.mode);
    }
  }
  for (const auto& [owner, wait] : waits_) add(wait.tag, wait.mode, owner, false, false);
  return rows;
}

LockManager::LockManager() : table_(std::make_unique<LockTable>()) {}
LockManager::~LockManager() = default;

std::vector<LockListing> LockManager::list() const { return table_->list(); }

std::vector<ShortId> LockManager::running_transactions() const { return table_->running_transactions(); }

std::uint64_t LockManager::steps() const { return table_->steps(); }

std::vector<std::int32_t> LockManager::blocking_processes(std::int32_t process_id) const {
  return table_->blocking_processes(process_id);
}

}  // namespace pgwisp::storage
