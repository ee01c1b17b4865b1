#pragma once

#include <vector>

#include "storage/rows/stored_row.h"
#include "storage/stamp.h"

namespace pgwisp::storage {

/// One version of a row: all that a scan needs to know of it without touching its values.
struct Version {
  /// Null once it is freed, which leaves a gap that no snapshot sees.
  const Datum* values = nullptr;
  Stamp created = never;
  Stamp deleted = never;
  RowId width : 16 = 0;
  /// The version that an update replaced this one with.
  RowId successor : 46 = no_row;
  /// It was deleted by an update that put the row in another table.
  RowId has_moved : 1 = 0;
  /// It was deleted, or updated in a column that a foreign key could refer to.
  RowId key_changed : 1 = 0;

  Row row(StoreId store, RowId id) const { return {id, values, static_cast<std::uint16_t>(width), store}; }
};

/// A table's versions by id: a radix tree over pages of 64 ids, which shrink as they empty. Copies share
/// pages until one of them writes. The owning table's latch guards it, and the versions that it hands out.
class VersionHeap {
 public:
  static constexpr RowId page_size = 64;

  /// A page has one version for each bit of `present`, in order; bit 0 stands for the id `first`.
  struct PageView {
    RowId first = no_row;
    std::uint64_t present = 0;
    const Version* versions = nullptr;
  };

  VersionHeap() = default;
  VersionHeap(const VersionHeap& other) noexcept;
  VersionHeap& operator=(const VersionHeap&) = delete;
  /// May let other tasks run.
  ~VersionHeap();

  /// The id that the next version will have.
  RowId end() const { return end_; }
  /// Null if there is no such version.
  const Version* find(RowId id) const;
  /// As `find` for each of at most `most_prefetched_keys` ids, but the cache misses overlap.
  void find_all(std::span<const RowId> ids, const Version** found) const;
  /// Fetches a group of versions into the cache.
  void prefetch(std::span<const RowId> ids) const;
  /// The first page with versions from `id` on, less those before it; `present` is 0 if there is none.
  PageView page_from(RowId id) const;

  /// Takes over the reference to the version's values, unless it throws.
  RowId append(const Version& version);
  /// The version must exist. These two may copy a shared page, which the memory budget never refuses.
  Version& modify(RowId id);
  void erase(RowId id) noexcept;
  /// Call it after erasing `id`. If its page has lost half its rows, moves the values of the others, which would
  /// keep the allocator from reusing the memory around them. Readers may still use the copies that go to `moved`.
  void repack(RowId id, std::vector<StoredValues>& moved) noexcept;

 private:
  struct Node;
  struct Page;
  struct Branch;

  /// Null if there is none.
  const Page* page_of(RowId id) const;
  Page& private_page(RowId id);
  static void release(Node* node, int level, bool may_yield = false) noexcept;
  static PageView first_page(const Node* node, int level, RowId base, RowId from);
  void erase_under(Node*& link, int level, RowId id) noexcept;

  Node* root_ = nullptr;
  /// The levels of branches above the pages.
  int height_ = 0;
  RowId end_ = 1;
};

}  // namespace pgwisp::storage
