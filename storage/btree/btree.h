#pragma once

#include "storage/btree/key_order.h"

namespace pgwisp::storage {

struct BTreeNode;

/// An ordered set of entries, which holds a reference to each stored key. Copies share nodes until one of them
/// writes. Readers may run concurrently; a writer holds the owning table's latch. A write that throws leaves
/// the entries as they were.
class BTree {
 public:
  BTree() = default;
  BTree(const BTree& other) noexcept;
  BTree& operator=(const BTree&) = delete;
  /// May let other tasks run.
  ~BTree();

  /// `place` is that of the entry, which must be new. Takes over the reference to its key, unless it throws.
  void insert(const KeyOrder& order, const Probe& place, const Entry& entry);
  /// False if no entry is at that place.
  bool erase(const KeyOrder& order, const Probe& place);
  /// Fills an empty tree from sorted entries, adding a reference to each key.
  void load(std::span<const Entry> entries);
  void swap(BTree& other) noexcept;

  /// For each of a group of prefixes, gives the row of an entry at or beside it. False if the tree is empty.
  bool locate(std::span<const std::uint64_t> prefixes, RowId* rows) const;
  /// About how many entries lie between two places. It is exact for a few, and reads only the paths to the two.
  double estimate_between(const KeyOrder& order, const Probe& from, const Probe& to) const;
  /// Whether every entry's prefix is certainly smaller.
  bool is_below(std::uint64_t prefix) const { return prefix > highest_prefix_; }

 private:
  friend class BTreeCursor;

  BTreeNode* root_ = nullptr;
  std::uint64_t highest_prefix_ = 0;
};

}  // namespace pgwisp::storage
