#include "catalog/cluster/traps.h"

#include <algorithm>

#include "base/sql_error.h"
#include "runtime/task.h"

namespace pgwisp::catalog {
namespace {

constexpr std::size_t most_traps = 100;

}  // namespace

std::vector<TrapPtr> Traps::list() const {
  const Hold lock(latch_);
  std::vector<TrapPtr> traps(entries_.size());
  std::ranges::transform(entries_, traps.begin(), &Entry::trap);
  return traps;
}

void Traps::set(Trap trap, int times) {
  const Hold lock(latch_);
  if (entries_.size() >= most_traps) {
    throw SqlError(SqlState::program_limit_exceeded, "a database may have at most {} faults and pauses waiting",
                   most_traps);
  }
  entries_.push_back({std::make_shared<const Trap>(std::move(trap)), times});
  are_set_ = true;
}

void Traps::remove_faults(std::string_view pattern) {
  const Hold lock(latch_);
  std::erase_if(entries_, [&](const Entry& entry) { return entry.trap->error && entry.trap->pattern == pattern; });
  are_set_ = !entries_.empty();
}

void Traps::remove_all() {
  const Hold lock(latch_);
  entries_.clear();
  are_set_ = false;
}

bool Traps::use(const TrapPtr& trap) {
  const auto entry = std::ranges::find(entries_, trap, &Entry::trap);
  if (entry == entries_.end()) return false;
  if (--entry->remaining == 0) entries_.erase(entry);
  are_set_ = !entries_.empty();
  return true;
}

bool Traps::spring(const TrapPtr& fault) {
  const Hold lock(latch_);
  return use(fault);
}

bool Traps::is_holding(const Task& task) const {
  const Hold lock(latch_);
  return std::ranges::count(held_, &task) != 0;
}

bool Traps::hold(const TrapPtr& pause) {
  Task& task = current_task();
  {
    const Hold lock(latch_);
    held_.reserve(held_.size() + 1);
    if (!use(pause)) return false;
    held_.push_back(&task);
  }
  try {
    for (task.serve_interrupts(); is_holding(task); task.serve_interrupts()) task.suspend_until(Deadline::max());
  } catch (...) {
    const Hold lock(latch_);
    std::erase(held_, &task);
    throw;
  }
  return true;
}

int Traps::resume() {
  const Hold lock(latch_);
  std::erase_if(entries_, [](const Entry& entry) { return !entry.trap->error; });
  are_set_ = !entries_.empty();
  for (Task* task : held_) task->wake();
  const auto count = static_cast<int>(held_.size());
  held_.clear();
  return count;
}

Traps::Pauses Traps::pauses() const {
  const Hold lock(latch_);
  const auto set = std::ranges::count_if(entries_, [](const Entry& entry) { return !entry.trap->error; });
  return {static_cast<std::size_t>(set), held_.size()};
}

}  // namespace pgwisp::catalog
