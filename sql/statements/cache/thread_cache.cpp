#include "sql/statements/cache/thread_cache.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/memory_oversight.h"
#include "catalog/era.h"

namespace pgwisp {
namespace {

constexpr std::size_t most_cached_bytes = 32 << 20;
constexpr std::size_t budget_share = 16;
constexpr std::size_t item_share = 4;

struct AllCaches {
  Latch<LatchRank::plan_caches> latch;
  std::vector<std::weak_ptr<ThreadCache>> caches PGWISP_GUARDED_BY(latch);
};

AllCaches& all_caches() {
  static auto* const immortal = new AllCaches;
  return *immortal;
}

std::shared_ptr<ThreadCache> new_listed_cache() {
  auto cache = std::make_shared<ThreadCache>();
  AllCaches& all = all_caches();
  const Hold hold(all.latch);
  std::erase_if(all.caches, [](const std::weak_ptr<ThreadCache>& other) { return other.expired(); });
  all.caches.push_back(cache);
  memory::set_reclaimer(ThreadCache::clear_all);
  return cache;
}

}  // namespace

/// An era keeps this, and so tells the cache of its end.
class ThreadCache::EraWatch {
 public:
  EraWatch(std::weak_ptr<ThreadCache> cache, std::uint64_t version) : cache_(std::move(cache)), version_(version) {}
  EraWatch(const EraWatch&) = delete;
  EraWatch& operator=(const EraWatch&) = delete;
  ~EraWatch() {
    if (const std::shared_ptr<ThreadCache> cache = cache_.lock()) cache->end_era(version_);
  }

 private:
  const std::weak_ptr<ThreadCache> cache_;
  const std::uint64_t version_;
};

ThreadCache& ThreadCache::of_this_thread() {
  thread_local const std::shared_ptr<ThreadCache> cache = new_listed_cache();
  return *cache;
}

// The latch is held while items are freed, so that a second thread that is short of memory waits for the result.
void ThreadCache::clear_all() noexcept {
  AllCaches& all = all_caches();
  const Hold hold(all.latch);
  for (const std::weak_ptr<ThreadCache>& listed : all.caches) {
    if (const std::shared_ptr<ThreadCache> cache = listed.lock()) cache->clear();
  }
}

std::size_t ThreadCache::capacity() {
  return std::min(most_cached_bytes, static_cast<std::size_t>(memory::whole_budget()) / budget_share);
}

void ThreadCache::watch(catalog::Era& era) {
  Hold hold(latch_);
  if (by_era_.contains(era.version())) return;
  hold.unlock();
  era.keep(std::make_shared<const EraWatch>(weak_from_this(), era.version()));
  hold.lock();
  by_era_.try_emplace(era.version());
}

void ThreadCache::add(Entry entry, const Eras& eras) {
  if (entry.bytes > capacity() / item_share) return;
  for (std::size_t index = 0; index < eras.size(); ++index) {
    if (eras[index] == nullptr) continue;
    watch(*eras[index]);
    entry.eras[index] = eras[index]->version();
  }
  entry.last_use = ++uses_;
  ++insertions_;

  Entries removed;
  const Hold hold(latch_);
  const auto [first, last] = by_hash_.equal_range(entry.hash);
  if (static_cast<std::size_t>(std::distance(first, last)) >= max_variants) {
    const auto last_use = [](const auto& variant) { return variant.second->last_use; };
    remove(std::ranges::min_element(first, last, {}, last_use)->second, removed);
  }
  const auto added = entries_.insert(entries_.begin(), std::move(entry));
  bytes_ += added->bytes;
  try {
    by_hash_.emplace(added->hash, added);
    for (const std::uint64_t era : added->eras) {
      if (era != 0) by_era_[era].emplace(&*added, added);
    }
  } catch (...) {
    remove(added, removed);
    throw;
  }
  shrink_to_capacity(removed);
}

void ThreadCache::resize(std::uint64_t hash, const void* item, std::size_t bytes) {
  Entries removed;
  const Hold hold(latch_);
  const auto [first, last] = by_hash_.equal_range(hash);
  const auto found = std::find_if(first, last, [&](const auto& other) { return other.second->item.get() == item; });
  if (found == last) return;
  if (bytes > capacity() / item_share) return remove(found->second, removed);
  bytes_ = bytes_ + bytes - std::exchange(found->second->bytes, bytes);
  shrink_to_capacity(removed);
}

bool ThreadCache::deserves_room(std::uint64_t hash, std::size_t bytes) {
  const Request before = std::exchange(requests_[hash % requests_.size()], {hash, ++uses_});
  if (before.hash != hash || bytes > capacity() / item_share) return false;
  const Hold hold(latch_);
  std::size_t staying = bytes_;
  for (auto oldest = entries_.rbegin(); staying + bytes > capacity(); ++oldest) {
    if (oldest->last_use > before.time) return false;
    staying -= oldest->bytes;
  }
  return true;
}

void ThreadCache::remove(Entries::iterator entry, Entries& removed) noexcept {
  const auto [first, last] = by_hash_.equal_range(entry->hash);
  const auto listed = std::find_if(first, last, [&](const auto& variant) { return variant.second == entry; });
  if (listed != last) by_hash_.erase(listed);
  for (const std::uint64_t era : entry->eras) {
    if (const auto members = by_era_.find(era); members != by_era_.end()) members->second.erase(&*entry);
  }
  bytes_ -= entry->bytes;
  removed.splice(removed.end(), entries_, entry);
}

void ThreadCache::shrink_to_capacity(Entries& removed) noexcept {
  while (bytes_ > capacity()) remove(std::prev(entries_.end()), removed);
}

void ThreadCache::end_era(std::uint64_t version) noexcept {
  Entries removed;
  const Hold hold(latch_);
  const auto members = by_era_.extract(version);
  if (members.empty()) return;
  for (const auto& [address, entry] : members.mapped()) remove(entry, removed);
}

void ThreadCache::clear() noexcept {
  Entries removed;
  const Hold hold(latch_);
  while (!entries_.empty()) remove(entries_.begin(), removed);
}

std::size_t ThreadCache::size() const {
  const Hold hold(latch_);
  return entries_.size();
}

std::size_t ThreadCache::bytes() const {
  const Hold hold(latch_);
  return bytes_;
}

}  // namespace pgwisp
