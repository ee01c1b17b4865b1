#include "storage/btree/node.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/memory_budget.h"
#include "runtime/time_slice.h"
#include "storage/rows/stored_row.h"

namespace pgwisp::storage {
namespace {

std::size_t node_bytes(int level) { return sizeof(BTreeNode) + (level == 0 ? 0 : BTreeNode::capacity * sizeof(void*)); }

/// Moves `count` entries, which may overlap their new place.
void move_entries(const BTreeNode& from, int first, int count, BTreeNode& to, int place) {
  if (count == 0) return;
  to.has_keys = to.has_keys || from.has_keys;
  std::memmove(to.prefixes + place, from.prefixes + first, count * sizeof(std::uint64_t));
  std::memmove(to.rows + place, from.rows + first, count * sizeof(RowId));
  std::memmove(static_cast<void*>(to.keys + place), static_cast<const void*>(from.keys + first), count * sizeof(void*));
  if (from.is_leaf()) return;
  std::memmove(static_cast<void*>(to.children() + place), static_cast<const void*>(from.children() + first),
               count * sizeof(void*));
}

}  // namespace

BTreeNode* BTreeNode::make(int level) {
  auto* node = new (allocate_charged(node_bytes(level))) BTreeNode;
  node->level = level;
  return node;
}

void BTreeNode::unreference(BTreeNode* node, bool may_yield) noexcept {
  if (node == nullptr || !node->release()) return;
  for (int index = 0; index < node->count; ++index) {
    if (node->keys[index] != nullptr) StoredRow::release(node->keys[index]);
    if (!node->is_leaf()) unreference(node->children()[index], may_yield);
  }
  free_charged(node, node_bytes(node->level));
  if (may_yield) share_thread(capacity);
}

BTreeNode& BTreeNode::own(BTreeNode*& link) {
  if (link->is_private()) return *link;
  BTreeNode* copy = make(link->level);
  copy->count = link->count;
  move_entries(*link, 0, copy->count, *copy, 0);
  for (int index = 0; index < copy->count; ++index) {
    StoredRow::retain(copy->keys[index]);
    if (!copy->is_leaf()) copy->children()[index]->retain();
  }
  unreference(std::exchange(link, copy));
  return *copy;
}

int BTreeNode::upper_bound(const KeyOrder& order, const Probe& probe, int first) const {
  // The cache misses of the search overlap, with each other and with that of the row that a leaf gives.
  prefetch_prefixes();
  if (first == 0) {
#pragma GCC unroll 8
    for (int line = 7; line < capacity; line += 8) __builtin_prefetch(rows + line);
  }
  int low = lower_bound(probe.prefix, first);
  int high = low;
  while (high < count && prefixes[high] == probe.prefix) ++high;
  while (low < high) {
    const int middle = (low + high) / 2;
    if (order.compare(entry(middle), probe) <= 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

void BTreeNode::set(int index, const Entry& entry) {
  prefixes[index] = entry.prefix;
  rows[index] = entry.row;
  keys[index] = entry.key;
  has_keys = has_keys || entry.key != nullptr;
}

void BTreeNode::insert(int index, const Entry& entry, BTreeNode* child) {
  move_entries(*this, index, count - index, *this, index + 1);
  set(index, entry);
  if (!is_leaf()) children()[index] = child;
  ++count;
}

void BTreeNode::remove(int index) {
  --count;
  move_entries(*this, index + 1, count - index, *this, index);
}

void BTreeNode::move_tail(int first, BTreeNode& to) {
  move_entries(*this, first, count - first, to, to.count);
  to.count += count - first;
  count = first;
}

}  // namespace pgwisp::storage
