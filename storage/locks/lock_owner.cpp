#include "storage/locks/lock_owner.h"

#include <algorithm>
#include <utility>

#include "base/sql_error.h"
#include "storage/locks/lock_table.h"

namespace pgwisp::storage {
namespace {

constexpr std::size_t not_held = SIZE_MAX;

}  // namespace

LockOwner::LockOwner(LockManager& manager, std::int32_t process_id) : table_(*manager.table_), process_id_(process_id) {
  table_.add_owner(*this);
}

LockOwner::~LockOwner() {
  release_to(0);
  while (!session_counts_.empty()) release_session_locks(std::get<LockKind>(session_counts_.begin()->first));
  table_.remove_owner(*this);
}

/// A lock that was released has no mode.
std::size_t LockOwner::position_of(const LockTag& tag, LockMode mode) const {
  for (auto link = buckets_[tag.hash() % buckets_.size()]; link != 0; link = held_[link - 1].previous) {
    const Held& held = held_[link - 1];
    if (held.tag == tag && held.mode == mode) return link - 1;
  }
  return not_held;
}

bool LockOwner::holds(const LockTag& tag, LockMode mode) const { return position_of(tag, mode) != not_held; }

void LockOwner::push(const LockTag& tag, LockMode mode, Place place) {
  std::uint32_t& bucket = buckets_[tag.hash() % buckets_.size()];
  held_.push_back({tag, mode, place, bucket});
  bucket = static_cast<std::uint32_t>(held_.size());
}

bool LockOwner::acquire(const LockTag& tag, LockMode mode) {
  return !holds(tag, mode) && take(tag, mode, Deadline::max());
}

bool LockOwner::try_acquire(const LockTag& tag, LockMode mode, Deadline give_up) { return take(tag, mode, give_up); }

bool LockOwner::take(const LockTag& tag, LockMode mode, Deadline give_up) {
  if (holds(tag, mode)) return true;
  {
    const Hold guard(mutex_);
    if (held_.size() == held_.capacity()) held_.reserve(2 * held_.size() + 8);
    if (is_weak(tag, mode) && !table_.is_contested(tag)) {
      push(tag, mode, Place::fast_path);
      return true;
    }
  }
  if (!take_in_table(tag, mode, give_up)) return false;
  const Hold guard(mutex_);
  push(tag, mode, Place::table);
  return true;
}

bool LockOwner::take_in_table(const LockTag& tag, LockMode mode, Deadline give_up) {
  const LockTable::Answer answer = table_.request(*this, tag, mode, give_up != Deadline::min());
  if (answer != LockTable::Answer::queued) return answer == LockTable::Answer::granted;
  return await_grant(std::chrono::steady_clock::now(), give_up, [&] { table_.release(*this, tag, mode); });
}

void LockOwner::await_wake(Deadline since) {
  await_grant(since, Deadline::max(), [] {});
}

void LockOwner::await_holders(const LockTag& tag, LockMode mode) {
  if (table_.request_holders(*this, tag, mode)) await_wake(std::chrono::steady_clock::now());
}

void LockOwner::acquire_politely(const LockTag& tag, LockMode mode) {
  using namespace std::chrono_literals;
  for (auto spell = 0ms; !take(tag, mode, spell == 0ms ? Deadline::min() : std::chrono::steady_clock::now() + spell);
       spell = std::min(2 * spell + 1ms, 500ms)) {
    await_holders(tag, mode);
  }
}

/// Waits in the queue that the owner has joined. Unless it returns true, the owner is out of the queue and holds
/// nothing new: `give_back` undoes a grant that came together with an error.
template <class GiveBack>
bool LockOwner::await_grant(Deadline since, Deadline give_up, const GiveBack& give_back) {
  Task& task = current_task();
  const Deadline timeout = lock_timeout.count() > 0 ? since + lock_timeout : Deadline::max();
  Deadline deadlock_check = since + deadlock_timeout;
  std::optional<std::string> cycle;
  try {
    while (!cycle) {
      task.serve_interrupts();
      if (!table_.is_waiting(*this)) return true;
      const Deadline now = std::chrono::steady_clock::now();
      if (now >= give_up) return !table_.withdraw(*this);
      if (now >= timeout) throw SqlError(SqlState::lock_not_available, "canceling statement due to lock timeout");
      if (now < deadlock_check) {
        task.suspend_until(std::min({give_up, timeout, deadlock_check}));
        continue;
      }
      cycle = table_.resolve_deadlock(*this);
      // Once is enough: whoever closes a later cycle will find it.
      deadlock_check = Deadline::max();
    }
  } catch (...) {
    if (!table_.withdraw(*this)) give_back();
    throw;
  }
  throw SqlError(SqlState::deadlock_detected, "deadlock detected").detail("{}", *cycle);
}

void LockOwner::release(const LockTag& tag, LockMode mode) noexcept {
  Hold guard(mutex_);
  const std::size_t position = position_of(tag, mode);
  if (position == not_held) return;
  const Place place = std::exchange(held_[position].place, Place::released);
  held_[position].mode = {};
  if (position + 1 == held_.size() && position >= sealed_) pop();
  guard.unlock();
  if (place == Place::table) table_.release(*this, tag, mode);
}

LockOwner::Held LockOwner::pop() noexcept {
  const Held held = held_.back();
  held_.pop_back();
  buckets_[held.tag.hash() % buckets_.size()] = held.previous;
  return held;
}

void LockOwner::release_to(std::size_t mark) noexcept {
  sealed_ = mark;
  if (held_count() <= mark) return;
  Hold guard(mutex_);
  while (held_.size() > mark) {
    const Held held = pop();
    if (held.place != Place::table) continue;
    guard.unlock();
    table_.release(*this, held.tag, held.mode);
    guard.lock();
  }
}

bool LockOwner::acquire_for_session(const LockTag& tag, LockMode mode, bool wait) {
  const SessionKey key{tag.kind, tag.database, tag.scope, tag.id, mode};
  if (const auto held = session_counts_.find(key); held != session_counts_.end()) {
    ++held->second;
    return true;
  }
  // The entry is made first, so that nothing can fail once the lock is held.
  decltype(session_counts_) entry{{key, 1}};
  if (!take_in_table(tag, mode, wait ? Deadline::max() : Deadline::min())) return false;
  session_counts_.merge(entry);
  return true;
}

bool LockOwner::release_for_session(const LockTag& tag, LockMode mode) noexcept {
  const auto held = session_counts_.find({tag.kind, tag.database, tag.scope, tag.id, mode});
  if (held == session_counts_.end()) return false;
  if (--held->second == 0) {
    session_counts_.erase(held);
    table_.release(*this, tag, mode);
  }
  return true;
}

void LockOwner::release_session_locks(LockKind kind) noexcept {
  std::erase_if(session_counts_, [&](const auto& held) {
    const auto [held_kind, database, scope, id, mode] = held.first;
    if (held_kind == kind) table_.release(*this, {kind, database, scope, id}, mode);
    return held_kind == kind;
  });
}

std::vector<LockTag> LockOwner::transaction_tags() const {
  std::vector<LockTag> tags;
  const Hold guard(mutex_);
  for (const Held& held : held_) {
    if (held.place != Place::released) tags.push_back(held.tag);
  }
  return tags;
}

bool LockOwner::holds_for_session(const LockTag& tag) const {
  const auto held = session_counts_.lower_bound({tag.kind, tag.database, tag.scope, tag.id, LockMode()});
  if (held == session_counts_.end()) return false;
  const auto [kind, database, scope, id, mode] = held->first;
  return LockTag{kind, database, scope, id} == tag;
}

void LockOwner::hand_over_to(LockOwner& keeper) noexcept { table_.hand_over(*this, keeper); }

void LockOwner::set_transaction(ShortId id) noexcept {
  if (id != 0 && id != taking_an_id) table_.note_runner(*this, id);
  transaction_.store(id, std::memory_order_release);
}

bool LockOwner::start_awaiting(ShortId id) { return table_.request_transaction(*this, id); }

void LockOwner::wake_transaction_waiters() noexcept {
  if (awaited_.load() && awaited_.exchange(false)) table_.wake_waiters_for(*this);
}

}  // namespace pgwisp::storage
