#pragma once

#include <cstdint>

namespace pgwisp {

class StatementContext;
namespace catalog {
struct Relation;
}

/// The pages in which PostgreSQL would hold a relation's present rows, or their index entries, if it wrote them afresh.
/// Keys that repeat are not merged.
struct PageLayout {
  /// Of a table, a sequence, or an index by B-tree, hash or GiST. It must be locked.
  static PageLayout of(const catalog::Relation& relation, StatementContext& context);

  std::int64_t pages() const { return item_pages + inner_pages + other_pages; }

  std::int64_t items = 0;
  std::int64_t item_bytes = 0;
  /// The pages that hold the items, the room for items in each, and how much of all that is free.
  std::int64_t item_pages = 0;
  std::int64_t page_room = 0;
  std::int64_t free_bytes = 0;
  /// What is left of that once each page has a pointer for one more item.
  std::int64_t usable_bytes = 0;
  /// Of a tree: the pages above those, and in how many levels.
  std::int64_t inner_pages = 0;
  int inner_levels = 0;
  /// Those that only describe the rest.
  std::int64_t other_pages = 0;
};

}  // namespace pgwisp
