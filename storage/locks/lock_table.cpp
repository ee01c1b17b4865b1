#include "storage/locks/lock_table.h"

#include <algorithm>

#include "base/sql_error.h"

namespace pgwisp::storage {
namespace {

bool has_fast_path(const LockTag& tag) { return tag.kind == LockKind::relation || tag.kind == LockKind::database_use; }

template <class T>
void make_room(std::vector<T>& elements, std::size_t more) {
  if (elements.size() + more > elements.capacity()) elements.reserve(2 * elements.size() + more);
}

}  // namespace

bool is_weak(const LockTag& tag, LockMode mode) { return mode <= LockMode::row_exclusive && has_fast_path(tag); }
bool is_strong(const LockTag& tag, LockMode mode) { return mode >= LockMode::share && has_fast_path(tag); }

void LockTable::add_owner(LockOwner& owner) {
  const std::lock_guard guard(mutex_);
  owners_.push_back(&owner);
}

void LockTable::remove_owner(LockOwner& owner) noexcept {
  const std::lock_guard guard(mutex_);
  std::erase(owners_, &owner);
}

LockModes LockTable::held_by_others(const Lock& lock, const LockOwner* owner) {
  LockModes modes = 0;
  for (const Claim& claim : lock.granted) modes |= claim.owner != owner ? mode_bit(claim.mode) : 0;
  return modes;
}

LockTable::Answer LockTable::request(LockOwner& owner, const LockTag& tag, LockMode mode, bool may_queue) {
  const std::lock_guard guard(mutex_);
  const auto lock = locks_.try_emplace(tag).first;
  if (is_strong(tag, mode)) ++strong_requests_[tag.hash() % partitions];
  const auto give_up = [&] {
    forget_request(tag, mode);
    settle(lock);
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
  for (LockOwner* owner : owners_) {
    const std::lock_guard guard(owner->mutex_);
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
  for (const Claim& claim : lock.granted) own |= claim.owner == &owner ? mode_bit(claim.mode) : 0;

  // A holder goes ahead of those who wait for it, since behind them it would deadlock.
  const LockModes conflicts = modes_conflicting_with(mode);
  LockModes in_the_way = held_by_others(lock, &owner);
  auto place = lock.queue.begin();
  for (; place != lock.queue.end() && !(may_queue && (modes_conflicting_with(place->mode) & own) != 0); ++place) {
    in_the_way |= mode_bit(place->mode);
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
  const auto position = place - lock.queue.begin();
  make_room(lock.queue, 1);
  waits_.insert({&owner, {tag, mode, &current_task(), nullptr}});
  lock.queue.insert(lock.queue.begin() + position, {&owner, mode, ++last_serial_});
  return Answer::queued;
}

void LockTable::forget_request(const LockTag& tag, LockMode mode) noexcept {
  if (is_strong(tag, mode)) --strong_requests_[tag.hash() % partitions];
}

/// Grants what can now be granted, and forgets a lock that nobody holds or wants.
void LockTable::settle(Locks::iterator lock) noexcept {
  auto& [granted, queue, watchers] = lock->second;
  LockModes queued_ahead = 0;
  for (auto claim = queue.begin(); claim != queue.end();) {
    if ((modes_conflicting_with(claim->mode) & (queued_ahead | held_by_others(lock->second, claim->owner))) != 0) {
      queued_ahead |= mode_bit(claim->mode);
      ++claim;
      continue;
    }
    granted.push_back(*claim);
    const auto wait = waits_.find(claim->owner);
    wait->second.task->wake();
    waits_.erase(wait);
    claim = queue.erase(claim);
  }
  std::erase_if(watchers, [&](const Claim& watcher) {
    if (must_wait(lock->second, watcher)) return false;
    const auto wait = waits_.find(watcher.owner);
    wait->second.task->wake();
    waits_.erase(wait);
    return true;
  });
  if (granted.empty()) locks_.erase(lock);
}

void LockTable::release(LockOwner& owner, const LockTag& tag, LockMode mode) noexcept {
  const std::lock_guard guard(mutex_);
  const auto lock = locks_.find(tag);
  auto& granted = lock->second.granted;
  granted.erase(
      std::ranges::find_if(granted, [&](const Claim& claim) { return claim.owner == &owner && claim.mode == mode; }));
  forget_request(tag, mode);
  settle(lock);
}

bool LockTable::is_awaited_by(const Claim& watcher, const Claim& held) {
  return held.owner != watcher.owner && held.serial < watcher.serial &&
         (mode_bit(held.mode) & modes_conflicting_with(watcher.mode)) != 0;
}

bool LockTable::must_wait(const Lock& lock, const Claim& watcher) {
  return std::ranges::any_of(lock.granted, [&](const Claim& held) { return is_awaited_by(watcher, held); });
}

bool LockTable::request_holders(LockOwner& owner, const LockTag& tag, LockMode mode) {
  const std::lock_guard guard(mutex_);
  const auto lock = locks_.try_emplace(tag).first;
  try {
    gather_fast_path_locks(tag, lock->second);
    const Claim watcher{&owner, mode, ++last_serial_};
    if (must_wait(lock->second, watcher)) {
      make_room(lock->second.watchers, 1);
      waits_.insert({&owner, {tag, mode, &current_task(), nullptr}});
      lock->second.watchers.push_back(watcher);
      return true;
    }
  } catch (...) {
    settle(lock);
    throw;
  }
  settle(lock);
  return false;
}

bool LockTable::request_transaction(LockOwner& owner, ShortId id) {
  const std::lock_guard guard(mutex_);
  const auto runner = std::ranges::find_if(owners_, [id](const LockOwner* each) { return each->transaction_ == id; });
  if (runner == owners_.end()) return false;
  waits_.insert({&owner, {{LockKind::transaction, oid::none, 0, id}, LockMode::share, &current_task(), *runner}});
  (*runner)->awaited_ = true;
  return true;
}

void LockTable::wake_waiters_for(const LockOwner& owner) noexcept {
  const std::lock_guard guard(mutex_);
  std::erase_if(waits_, [&](const auto& wait) {
    if (wait.second.runner != &owner) return false;
    wait.second.task->wake();
    return true;
  });
}

bool LockTable::is_waiting(const LockOwner& owner) {
  const std::lock_guard guard(mutex_);
  return waits_.contains(&owner);
}

bool LockTable::withdraw(const LockOwner& owner) noexcept {
  const std::lock_guard guard(mutex_);
  return end_wait(owner);
}

bool LockTable::end_wait(const LockOwner& owner) noexcept {
  const auto found = waits_.find(&owner);
  if (found == waits_.end()) return false;
  const Wait wait = found->second;
  waits_.erase(found);
  if (wait.runner == nullptr) {
    const auto lock = locks_.find(wait.tag);
    const auto is_own = [&](const Claim& claim) { return claim.owner == &owner; };
    std::erase_if(lock->second.watchers, is_own);
    if (std::erase_if(lock->second.queue, is_own) > 0) forget_request(wait.tag, wait.mode);
    settle(lock);
  }
  return true;
}

std::vector<LockListing> LockTable::list() {
  const std::lock_guard guard(mutex_);
  std::vector<LockListing> rows;
  const auto add = [&](const LockTag& tag, LockMode mode, const LockOwner* owner, bool granted, bool fast_path) {
    rows.push_back({tag, mode, owner->process_id(), granted, fast_path});
  };
  for (const LockOwner* owner : owners_) {
    const std::lock_guard owner_guard(owner->mutex_);
    for (const LockOwner::Held& held : owner->held_) {
      if (held.place == LockOwner::Place::fast_path) add(held.tag, held.mode, owner, true, true);
    }
    if (const ShortId id = owner->transaction_; id != 0) {
      add({LockKind::transaction, oid::none, 0, id}, LockMode::exclusive, owner, true, false);
    }
  }
  for (const auto& [tag, lock] : locks_) {
    for (auto claim = lock.granted.begin(); claim != lock.granted.end(); ++claim) {
      const auto same = [&](const Claim& other) { return other.owner == claim->owner && other.mode == claim->mode; };
      if (std::none_of(lock.granted.begin(), claim, same)) add(tag, claim->mode, claim->owner, true, false);
    }
  }
  for (const auto& [owner, wait] : waits_) add(wait.tag, wait.mode, owner, false, false);
  return rows;
}

LockManager::LockManager() : table_(std::make_unique<LockTable>()) {}
LockManager::~LockManager() = default;

std::vector<LockListing> LockManager::list() const { return table_->list(); }

std::vector<std::int32_t> LockManager::blocking_processes(std::int32_t process_id) const {
  return table_->blocking_processes(process_id);
}

}  // namespace pgwisp::storage
