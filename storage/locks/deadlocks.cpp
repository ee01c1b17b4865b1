// The wait-for graph: who blocks whom, and what to do about a cycle.

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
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

/// A depth-first search of those who block an owner. Waiters for one mode of one lock are blocked by the same holders
/// and the same queue, so they share one pass over them, which keeps the search linear in the number of claims.
class LockTable::CycleSearch {
 public:
  CycleSearch(LockTable& table, const LockOwner* start, bool through_queues)
      : table_(table), start_(start), through_queues_(through_queues) {}

  /// The blockers that lead from the start back to it, which comes last; empty if none do.
  std::vector<Blocker> find() {
    std::unordered_set<const LockOwner*> visited;
    std::vector<Blocker> path;
    while (path.empty() || path.back().owner != start_) {
      if (const std::optional<Blocker> next = next_blocker(path.empty() ? start_ : path.back().owner)) {
        if (visited.insert(next->owner).second) path.push_back(*next);
      } else if (path.empty()) {
        break;
      } else {
        path.pop_back();
      }
    }
    return path;
  }

  /// Holders come first, and then those ahead in the queue. One may come more than once.
  std::optional<Blocker> next_blocker(const LockOwner* waiter) {
    table_.mutex_.assert_held();
    ++table_.steps_;
    const auto found = table_.waits_.find(waiter);
    if (found == table_.waits_.end()) return std::nullopt;
    const Wait& wait = found->second;
    if (wait.runner != nullptr) {
      return own_passes_[waiter].holders++ == 0 ? std::optional(Blocker{wait.runner, false}) : std::nullopt;
    }
    const Lock& lock = table_.locks_.at(wait.tag);
    const bool is_watcher = wait.line == &lock.watchers;
    const auto conflicts = [&](const Claim& claim) {
      table_.mutex_.assert_held();
      ++table_.steps_;
      return claim.owner != waiter && (mode_bit(claim.mode) & modes_conflicting_with(wait.mode)) != 0;
    };
    // The start skips its own claims, which others must meet.
    Pass& pass = is_watcher || waiter == start_ ? own_passes_[waiter] : shared_passes_[{&lock, wait.mode}];
    while (pass.holders < lock.granted.size()) {
      const Claim& claim = lock.granted[pass.holders++];
      if (conflicts(claim) && (!is_watcher || is_awaited_by(*wait.place, claim))) return Blocker{claim.owner, false};
    }
    if (is_watcher || !through_queues_) return std::nullopt;
    if (pass.passed.empty()) pass.next_queued = lock.queue.begin();
    while (!pass.passed.contains(waiter) && pass.next_queued->owner != waiter) {
      const Claim& claim = *pass.next_queued++;
      pass.passed.insert(claim.owner);
      if (conflicts(claim)) return Blocker{claim.owner, true};
    }
    return std::nullopt;
  }

 private:
  /// How far a lock's claims have been followed.
  struct Pass {
    std::size_t holders = 0;
    Claims::const_iterator next_queued;
    std::unordered_set<const LockOwner*> passed;
  };

  LockTable& table_;
  const LockOwner* start_;
  bool through_queues_;
  std::unordered_map<const LockOwner*, Pass> own_passes_;
  std::map<std::pair<const Lock*, LockMode>, Pass> shared_passes_;
};

std::vector<LockTable::Blocker> LockTable::find_cycle(const LockOwner* owner, bool through_queues) {
  return CycleSearch(*this, owner, through_queues).find();
}

/// A cycle can leave a queue only through a holder of its lock. So holders must lead back to the owner's own queue,
/// and that is found out without a look at any queue, however long.
bool LockTable::may_be_in_cycle(const LockOwner* owner) {
  const auto own = waits_.find(owner);
  if (own == waits_.end()) return false;
  std::unordered_set<const Claims*> visited;
  std::vector<const Wait*> untried{&own->second};
  const auto leads_back = [&](const LockOwner* holder) {
    mutex_.assert_held();
    ++steps_;
    const auto wait = waits_.find(holder);
    if (wait == waits_.end()) return false;
    if (visited.insert(wait->second.line).second) untried.push_back(&wait->second);
    return wait->second.line == own->second.line;
  };
  while (!untried.empty()) {
    const Wait& wait = *untried.back();
    untried.pop_back();
    if (wait.runner != nullptr ? leads_back(wait.runner)
                               : std::ranges::any_of(locks_.at(wait.tag).granted, leads_back, &Claim::owner)) {
      return true;
    }
  }
  return false;
}

void LockTable::jump_queue(const LockOwner* waiter, const LockOwner* ahead) {
  const Wait& wait = waits_.at(waiter);
  wait.line->splice(waits_.at(ahead).place, *wait.line, wait.place);
  settle(locks_.find(wait.tag), mode_bit(wait.mode));
}

std::optional<std::string> LockTable::resolve_deadlock(const LockOwner& owner) {
  const Hold guard(mutex_);
  if (!may_be_in_cycle(&owner)) return std::nullopt;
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
  const Hold guard(mutex_);
  std::vector<std::int32_t> processes;
  for (const auto& [owner, wait] : waits_) {
    if (owner->process_id() != process_id) continue;
    CycleSearch search(*this, owner, true);
    std::unordered_set<const LockOwner*> listed;
    while (const std::optional<Blocker> blocker = search.next_blocker(owner)) {
      if (listed.insert(blocker->owner).second) processes.push_back(blocker->owner->process_id());
    }
  }
  return processes;
}

}  // namespace pgwisp::storage
