#include "sql/statements/cache/plan_cache.h"

#include <algorithm>

#include "types/hash.h"

namespace pgwisp {
namespace {

std::uint64_t hash_of(const PlanCache::Key& key) { return hash_bytes(key.text.shape()) + key.database; }

}  // namespace

PlanCache& PlanCache::of_this_thread() {
  thread_local PlanCache cache;
  return cache;
}

bool PlanCache::Entry::matches(const Key& key) const {
  if (statement->is_query && (key.environment == nullptr || statement->environment != *key.environment)) return false;
  return shape == key.text.shape() && parameters.infers == key.parameters.infers &&
         parameters.types == key.parameters.types && std::ranges::all_of(fixed_literals, [&](const auto& fixed) {
           return key.text.literals()[fixed.first].text == fixed.second;
         });
}

const std::shared_ptr<const CompiledStatement>* PlanCache::find(const Key& key) {
  const std::uint64_t in_database = hash_of(key);
  // What is only parsed, and not bound, holds in every database.
  for (const std::uint64_t hash : {in_database, in_database - key.database}) {
    for (auto found = by_hash_.find(hash); found != by_hash_.end() && found->first == hash; ++found) {
      const auto entry = found->second;
      if (!entry->matches(key)) continue;
      entry->last_use = ++uses_;
      entries_.splice(entries_.begin(), entries_, entry);
      return &entry->statement;
    }
  }
  return nullptr;
}

void PlanCache::insert(const Key& key, const std::vector<int>& fixed_literals,
                       std::shared_ptr<const CompiledStatement> statement) {
  const std::uint64_t hash = hash_of(key);
  make_room_for_variant(key, hash);
  Entries added;
  added.push_back(
      {hash, std::string(key.text.shape()), {}, key.parameters, std::move(statement), key.text.text().size(), ++uses_});
  for (const int index : fixed_literals)
    added.front().fixed_literals.emplace_back(index, key.text.literals()[index].text);
  by_hash_.emplace(hash, added.begin());
  entries_.splice(entries_.begin(), added);
  total_text_size_ += entries_.front().text_size;
  while (entries_.size() > max_entries || total_text_size_ > max_total_text_size) erase(std::prev(entries_.end()));
}

void PlanCache::forget(const CompiledStatement& statement) {
  const auto found = std::ranges::find(entries_, &statement, [](const Entry& entry) { return entry.statement.get(); });
  if (found != entries_.end()) erase(found);
}

void PlanCache::make_room_for_variant(const Key& key, std::uint64_t hash) {
  const auto [first, last] = by_hash_.equal_range(hash);
  auto leaving = std::find_if(first, last, [&](const auto& variant) { return variant.second->matches(key); });
  if (leaving == last && static_cast<std::size_t>(std::distance(first, last)) >= max_variants) {
    leaving = std::ranges::min_element(first, last, {}, [](const auto& variant) { return variant.second->last_use; });
  }
  if (leaving != last) erase(leaving->second);
}

void PlanCache::erase(Entries::iterator entry) {
  const auto [first, last] = by_hash_.equal_range(entry->hash);
  by_hash_.erase(std::find_if(first, last, [&](const auto& variant) { return variant.second == entry; }));
  total_text_size_ -= entry->text_size;
  entries_.erase(entry);
}

}  // namespace pgwisp
