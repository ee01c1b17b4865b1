#include "storage/rows/row_locks.h"

#include <algorithm>

namespace pgwisp::storage {
namespace {

/// Two modes conflict when their strengths, from 0 to 3, add up to 3 or more.
bool conflict(RowLockMode left, RowLockMode right) { return static_cast<int>(left) + static_cast<int>(right) >= 3; }

constexpr std::size_t buckets_worth_keeping = 256;

}  // namespace

std::span<const RowLocks::Lock> RowLocks::locks_on(RowId origin) const {
  const Rows& rows = shards_[shard_of(origin)];
  const auto found = rows.find(origin);
  return found != rows.end() ? found->second : std::span<const Lock>();
}

ShortId RowLocks::blocker(RowId origin, ShortId asker, RowLockMode mode) const {
  for (const Lock& lock : locks_on(origin)) {
    if (lock.holder != asker && conflict(lock.mode, mode)) return lock.holder;
  }
  return 0;
}

bool RowLocks::holds(RowId origin, ShortId holder, RowLockMode mode) const {
  return std::ranges::any_of(locks_on(origin), [&](Lock lock) { return lock.holder == holder && lock.mode >= mode; });
}

void RowLocks::add(RowId origin, ShortId holder, RowLockMode mode) {
  shards_[shard_of(origin)][origin].push_back({holder, mode});
}

void RowLocks::remove(RowId origin, ShortId holder) noexcept {
  Rows& rows = shards_[shard_of(origin)];
  const auto found = rows.find(origin);
  std::vector<Lock>& locks = found->second;
  locks.erase(std::find_if(locks.rbegin(), locks.rend(), [&](Lock lock) { return lock.holder == holder; }).base() - 1);
  if (locks.empty()) rows.erase(found);
  if (rows.empty() && rows.bucket_count() > buckets_worth_keeping) rows = Rows();
}

}  // namespace pgwisp::storage
