#pragma once

#include "storage/btree/key_order.h"
#include "storage/shared_node.h"

namespace pgwisp::storage {

/// A node of a B+tree; never empty. In a branch, entry n is no greater than all under child n and greater than all
/// under the children before it, except that entry 0 is not consulted. Entries are stored field by field, so that
/// a search reads little more than prefixes.
struct BTreeNode : SharedNode {
  static constexpr int capacity = 64;
  static constexpr int max_height = 12;

  /// 0 for a leaf.
  std::uint8_t level = 0;
  /// While it is false every key is null, and reading an entry spares the cache miss.
  bool has_keys = false;
  std::uint16_t count = 0;
  std::uint64_t prefixes[capacity];
  RowId rows[capacity];
  const Datum* keys[capacity];

  static BTreeNode* make(int level);
  static void unreference(BTreeNode* node, bool may_yield = false) noexcept;
  /// Makes the node at `link` private, by copying it if need be.
  static BTreeNode& own(BTreeNode*& link);

  bool is_leaf() const { return level == 0; }
  /// A branch's children follow it in memory.
  BTreeNode** children() const { return reinterpret_cast<BTreeNode**>(const_cast<BTreeNode*>(this) + 1); }
  Entry entry(int index) const { return {prefixes[index], rows[index], has_keys ? keys[index] : nullptr}; }

  void prefetch_prefixes() const {
    __builtin_prefetch(this);
#pragma GCC unroll 8
    for (int line = 7; line < capacity; line += 8) __builtin_prefetch(prefixes + line);
  }
  /// The first position from `first` on whose prefix is no smaller. The search has no branch to mispredict.
  int lower_bound(std::uint64_t prefix, int first) const {
    if (first == count || prefixes[count - 1] < prefix) return count;
    int low = first;
    for (int size = count - first; size > 1;) {
      const int half = size / 2;
      low += prefixes[low + half - 1] < prefix ? half : 0;
      size -= half;
    }
    return low;
  }
  /// The first position from `first` on whose entry is after the probe.
  int upper_bound(const KeyOrder& order, const Probe& probe, int first) const;
  /// The child of a branch where the probe belongs.
  int child_for(const KeyOrder& order, const Probe& probe) const { return upper_bound(order, probe, 1) - 1; }

  /// These move references in and out, and never count them.
  void set(int index, const Entry& entry);
  void insert(int index, const Entry& entry, BTreeNode* child = nullptr);
  void remove(int index);
  /// Appends the entries from `first` on to another node.
  void move_tail(int first, BTreeNode& to);
};

}  // namespace pgwisp::storage
