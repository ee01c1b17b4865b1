#pragma once

#include <array>
#include <list>
#include <memory>
#include <typeinfo>
#include <unordered_map>

#include "runtime/latch.h"

namespace pgwisp {

namespace catalog {
class Era;
}

/// What the sessions of one thread have compiled lately: items of any type, by a hash. An item goes when an era that it
/// belongs to ends, when it is the longest unused in a full cache, or when the server runs out of memory.
///
/// Only its own thread finds, adds and uses items, so they need no locks. Other threads remove them, which is what
/// the latch is for; the tests that callers give run under it.
class ThreadCache : public std::enable_shared_from_this<ThreadCache> {
 public:
  /// Items that share a hash.
  static constexpr std::size_t max_variants = 16;
  /// Either may be null.
  using Eras = std::array<catalog::Era*, 2>;

  static ThreadCache& of_this_thread();
  /// Of every thread.
  static void clear_all() noexcept;
  /// In bytes, for each thread. One item may take a quarter.
  static std::size_t capacity();

  /// Offers each `Item` with this hash to `takes`, until it returns true.
  template <class Item, class Takes>
  bool find(std::uint64_t hash, const Takes& takes) {
    const Hold hold(latch_);
    const auto found = locate<Item>(hash, takes);
    if (found == entries_.end()) return false;
    found->last_use = ++uses_;
    entries_.splice(entries_.begin(), entries_, found);
    return true;
  }

  /// Removes the first that passes the test.
  template <class Item, class Test>
  void erase(std::uint64_t hash, const Test& test) {
    Entries removed;
    const Hold hold(latch_);
    if (const auto found = locate<Item>(hash, test); found != entries_.end()) remove(found, removed);
  }

  template <class Item>
  void insert(std::uint64_t hash, std::shared_ptr<Item> item, std::size_t bytes, const Eras& eras) {
    add({hash, &typeid(Item), std::move(item), bytes}, eras);
  }

  /// For an item that has grown or shrunk, if it is still here.
  void resize(std::uint64_t hash, const void* item, std::size_t bytes);

  /// Whether an item that is dear to make for the cache is worth it: it has been asked about before, and would not
  /// push out what has been used since. So a cycle of items that cannot all fit does not make each of them each time.
  bool deserves_room(std::uint64_t hash, std::size_t bytes);

  std::size_t size() const;
  std::size_t bytes() const;
  /// How many items have ever been inserted.
  std::uint64_t insertions() const { return insertions_; }

 private:
  struct Entry {
    std::uint64_t hash;
    const std::type_info* type;
    std::shared_ptr<void> item;
    std::size_t bytes;
    std::uint64_t last_use = 0;
    /// Their versions, or 0.
    std::array<std::uint64_t, 2> eras{};
  };
  using Entries = std::list<Entry>;
  struct Request {
    std::uint64_t hash = 0;
    std::uint64_t time = 0;
  };
  class EraWatch;

  template <class Item, class Test>
  Entries::iterator locate(std::uint64_t hash, const Test& test) PGWISP_REQUIRES(latch_) {
    for (auto found = by_hash_.find(hash); found != by_hash_.end() && found->first == hash; ++found) {
      const Entry& entry = *found->second;
      if (entry.type == &typeid(Item) && test(*static_cast<Item*>(entry.item.get()))) return found->second;
    }
    return entries_.end();
  }

  void add(Entry entry, const Eras& eras);
  void watch(catalog::Era& era);
  void end_era(std::uint64_t version) noexcept;
  void clear() noexcept;
  /// The caller frees `removed` after it has let go of the latch.
  void remove(Entries::iterator entry, Entries& removed) noexcept PGWISP_REQUIRES(latch_);
  void shrink_to_capacity(Entries& removed) noexcept PGWISP_REQUIRES(latch_);

  mutable Latch<LatchRank::leaf> latch_;
  /// The most recently used comes first.
  Entries entries_ PGWISP_GUARDED_BY(latch_);
  std::unordered_multimap<std::uint64_t, Entries::iterator> by_hash_ PGWISP_GUARDED_BY(latch_);
  /// Has each era that is watched, even one with no entries left.
  std::unordered_map<std::uint64_t, std::unordered_map<const Entry*, Entries::iterator>> by_era_
      PGWISP_GUARDED_BY(latch_);
  std::size_t bytes_ PGWISP_GUARDED_BY(latch_) = 0;

  // Only its own thread uses the rest.
  std::uint64_t uses_ = 0;
  std::uint64_t insertions_ = 0;
  /// What `deserves_room` was last asked, by hash.
  std::array<Request, 509> requests_{};
};

}  // namespace pgwisp
