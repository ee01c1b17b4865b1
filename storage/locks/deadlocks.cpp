// The wait-for graph: who blocks whom, and what to do about a cycle.

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <unordered_set>

#include "storage/locks/lock_table.h"

namespace pgwisp::storage {
namespace {

std::string describe_tag(const LockTag& tag) {
  switch (tag.kind) {
    case LockKind::relation: return fmt::format("relation {} of database {}", tag.id, tag.database);
    case LockKind::transaction: return fmt::format("transaction {}", tag.id);
    case LockKind::tuple: return fmt::format("a row of database {}", tag.database);
    case LockKind::advisory:
      return fmt::format("advisory lock [{},{},{},{}]", tag.database, tag.id >> 32, tag.id & 0xffffffff, tag.scope);
    case LockKind::name: return fmt::format("a name in database {}", tag.database);
    case LockKind::database_use: return fmt::format("database {}", tag.database);
    default: return fmt::format("object {} of class {} of database {}", tag.id, tag.scope, tag.database);
  }
}

}  // namespace

std::vector<LockTable::Blocker> LockTable::blockers_of(const LockOwner* owner) const {
  const auto found = waits_.find(owner);
  if (found == waits_.end()) return {};
  const Wait& wait = found->second;
  if (wait.runner != nullptr) return {{wait.runner, false}};

  std::vector<Blocker> blockers;
  const auto consider = [&](const Claim& claim, bool only_queued) {
    if (claim.owner == owner || (mode_bit(claim.mode) & modes_conflicting_with(wait.mode)) == 0) return;
    if (std::ranges::count(blockers, claim.owner, &Blocker::owner) == 0) blockers.push_back({claim.owner, only_queued});
  };
  const Lock& lock = locks_.at(wait.tag);
  const auto watcher = std::ranges::find(lock.watchers, owner, &Claim::owner);
  for (const Claim& claim : lock.granted) {
    if (watcher == lock.watchers.end() || is_awaited_by(*watcher, claim)) consider(claim, false);
  }
  if (watcher != lock.watchers.end()) return blockers;
  for (auto claim = lock.queue.begin(); claim->owner != owner; ++claim) consider(*claim, true);
  return blockers;
}

/// The blockers that lead from the owner back to it, which comes last; empty if none do.
std::vector<LockTable::Blocker> LockTable::find_cycle(const LockOwner* owner, bool through_queues) const {
  std::unordered_set<const LockOwner*> visited;
  std::vector<Blocker> path;
  std::vector<std::vector<Blocker>> untried{blockers_of(owner)};
  while (!untried.empty()) {
    if (untried.back().empty()) {
      untried.pop_back();
      if (!path.empty()) path.pop_back();
      continue;
    }
    const Blocker next = untried.back().front();
    untried.back().erase(untried.back().begin());
    if ((next.only_queued && !through_queues) || !visited.insert(next.owner).second) continue;
    path.push_back(next);
    if (next.owner == owner) return path;
    untried.push_back(blockers_of(next.owner));
  }
  return {};
}

void LockTable::jump_queue(const LockOwner* waiter, const LockOwner* ahead) {
  const auto lock = locks_.find(waits_.at(waiter).tag);
  auto& queue = lock->second.queue;
  const auto from = std::ranges::find(queue, waiter, &Claim::owner);
  std::rotate(std::ranges::find(queue, ahead, &Claim::owner), from, from + 1);
  settle(lock);
}

std::optional<std::string> LockTable::resolve_deadlock(const LockOwner& owner) {
  const std::lock_guard guard(mutex_);
  std::vector<Blocker> cycle = find_cycle(&owner, false);
  if (cycle.empty() && !untangle_queues(&owner)) cycle = find_cycle(&owner, true);
  if (cycle.empty()) return std::nullopt;
  std::string description = describe(&owner, cycle);
  end_wait(owner);
  return description;
}

/// False if it gives up. As in PostgreSQL, the last who is only queued in a cycle jumps. That can close a new cycle,
/// but only through the one who jumped, who is checked in turn.
bool LockTable::untangle_queues(const LockOwner* owner) {
  std::vector<const LockOwner*> suspects{owner};
  for (std::size_t jumps = waits_.size() * waits_.size(); !suspects.empty();) {
    const std::vector<Blocker> cycle = find_cycle(suspects.back(), true);
    const auto edge = std::find_if(cycle.rbegin(), cycle.rend(), std::mem_fn(&Blocker::only_queued));
    if (edge == cycle.rend()) {
      suspects.pop_back();
      continue;
    }
    if (jumps-- == 0) return false;
    suspects.push_back(edge + 1 == cycle.rend() ? cycle.back().owner : (edge + 1)->owner);
    jump_queue(suspects.back(), edge->owner);
  }
  return true;
}

std::string LockTable::describe(const LockOwner* owner, const std::vector<Blocker>& cycle) const {
  std::string text;
  for (const Blocker& blocker : cycle) {
    const Wait& wait = waits_.at(owner);
    text += fmt::format("{}Process {} waits for {} on {}; blocked by process {}.", text.empty() ? "" : "\n",
                        owner->process_id(), lock_mode_name(wait.mode), describe_tag(wait.tag),
                        blocker.owner->process_id());
    owner = blocker.owner;
  }
  return text;
}

std::vector<std::int32_t> LockTable::blocking_processes(std::int32_t process_id) {
  const std::lock_guard guard(mutex_);
  std::vector<std::int32_t> processes;
  for (const auto& [owner, wait] : waits_) {
    if (owner->process_id() != process_id) continue;
    for (const Blocker& blocker : blockers_of(owner)) processes.push_back(blocker.owner->process_id());
  }
  return processes;
}

}  // namespace pgwisp::storage
