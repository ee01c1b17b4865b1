#include "storage/btree/btree.h"

#include <algorithm>
#include <utility>

#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "storage/btree/cursor.h"
#include "storage/rows/prefetching.h"
#include "storage/rows/stored_row.h"

namespace pgwisp::storage {
namespace {

using Node = BTreeNode;

/// A bulk load leaves room for the second entry that an update of a row adds.
constexpr int loaded_count = Node::capacity - 4;

Entry retained(const Entry& entry) {
  StoredRow::retain(entry.key);
  return entry;
}

/// Puts a branch with one child above the root.
void add_level(Node*& root) {
  if (root->level + 1 == Node::max_height) throw SqlError(SqlState::program_limit_exceeded, "index is too deep");
  Node* top = Node::make(root->level + 1);
  top->insert(0, retained(root->entry(0)), root);
  root = top;
}

/// Splits a full, private child of a private branch that has room.
void split_child(Node& parent, int index, int kept) {
  Node& child = *parent.children()[index];
  Node* sibling = Node::make(child.level);
  child.move_tail(kept, *sibling);
  parent.insert(index + 1, retained(sibling->entry(0)), sibling);
}

void remove_child(Node& parent, int index) {
  StoredRow::release(parent.keys[index]);
  Node::unreference(parent.children()[index]);
  parent.remove(index);
}

/// Joins the children at `index` and `index + 1`, if that copies nothing and leaves room to spare.
bool merge_children(Node& parent, int index) {
  if (index < 0 || index + 1 >= parent.count) return false;
  Node& left = *parent.children()[index];
  Node& right = *parent.children()[index + 1];
  if (left.count + right.count > Node::capacity * 3 / 4 || !left.is_private() || !right.is_private()) return false;
  if (!right.is_leaf()) {
    StoredRow::release(right.keys[0]);
    right.set(0, retained(parent.entry(index + 1)));
  }
  right.move_tail(0, left);
  remove_child(parent, index + 1);
  return true;
}

void erase_at(Node*& link, const BTreeCursor& cursor) {
  Node& node = Node::own(link);
  const int index = cursor.index_at(node.level);
  if (node.is_leaf()) {
    StoredRow::release(node.keys[index]);
    node.remove(index);
    return;
  }
  erase_at(node.children()[index], cursor);
  const int left = node.children()[index]->count;
  if (left == 0) {
    remove_child(node, index);
  } else if (left < Node::capacity / 4 && !merge_children(node, index - 1)) {
    merge_children(node, index);
  }
}

/// Fills an empty node of a tree, so that the tree frees it if a later allocation fails.
void fill(Node& node, std::span<const Entry> entries) {
  if (node.is_leaf()) {
    for (const Entry& entry : entries) node.insert(node.count, retained(entry));
    check_interrupts(loaded_count);
    return;
  }
  std::size_t share = 1;
  for (int level = 0; level < node.level; ++level) share *= loaded_count;
  for (std::size_t first = 0; first < entries.size(); first += share) {
    Node* child = Node::make(node.level - 1);
    node.insert(node.count, retained(entries[first]), child);
    fill(*child, entries.subspan(first, std::min(share, entries.size() - first)));
  }
}

double estimated_size(const Node& node) {
  return node.count * (node.is_leaf() ? 1 : estimated_size(*node.children()[(node.count - 1) / 2]));
}

/// A null probe is beyond the node.
double estimate_within(const Node& node, const KeyOrder& order, const Probe* from, const Probe* to) {
  if (node.is_leaf()) {
    return std::max(0, (to != nullptr ? node.upper_bound(order, *to, 0) : node.count) -
                           (from != nullptr ? node.upper_bound(order, *from, 0) : 0));
  }
  const int first = from != nullptr ? node.child_for(order, *from) : -1;
  const int last = to != nullptr ? node.child_for(order, *to) : node.count;
  if (first >= last) return first == last ? estimate_within(*node.children()[first], order, from, to) : 0;
  double count = last - first > 1 ? (last - first - 1) * estimated_size(*node.children()[(first + last) / 2]) : 0;
  if (from != nullptr) count += estimate_within(*node.children()[first], order, from, nullptr);
  if (to != nullptr) count += estimate_within(*node.children()[last], order, nullptr, to);
  return count;
}

}  // namespace

double BTree::estimate_between(const KeyOrder& order, const Probe& from, const Probe& to) const {
  return root_ != nullptr ? estimate_within(*root_, order, &from, &to) : 0;
}

BTree::BTree(const BTree& other) noexcept : root_(other.root_), highest_prefix_(other.highest_prefix_) {
  if (root_ != nullptr) root_->retain();
}

BTree::~BTree() { Node::unreference(root_, true); }

void BTree::swap(BTree& other) noexcept {
  std::swap(root_, other.root_);
  std::swap(highest_prefix_, other.highest_prefix_);
}

void BTree::insert(const KeyOrder& order, const Probe& place, const Entry& entry) {
  if (root_ == nullptr) root_ = Node::make(0);
  if (Node::own(root_).count == Node::capacity) add_level(root_);
  // Full nodes are split on the way down, so that each step is complete before the next can fail.
  Node* node = root_;
  for (bool rightmost = true; !node->is_leaf();) {
    int index = node->child_for(order, place);
    rightmost = rightmost && index == node->count - 1;
    if (const Node& child = Node::own(node->children()[index]); child.count == Node::capacity) {
      const bool appending = rightmost && order.compare(child.entry(child.count - 1), place) < 0;
      split_child(*node, index, appending ? loaded_count : Node::capacity / 2);
      if (order.compare(node->entry(index + 1), place) <= 0) ++index;
      rightmost = rightmost && index == node->count - 1;
    }
    node = node->children()[index];
  }
  node->insert(node->upper_bound(order, place, 0), entry);
  highest_prefix_ = std::max(highest_prefix_, entry.prefix);
}

bool BTree::erase(const KeyOrder& order, const Probe& place) {
  const BTreeCursor cursor(*this, order, place, false);
  if (cursor.at_end() || order.compare(cursor.entry(), place) != 0) return false;
  erase_at(root_, cursor);
  while (root_->count == 1 && !root_->is_leaf()) {
    Node* child = root_->children()[0];
    child->retain();
    Node::unreference(std::exchange(root_, child));
  }
  if (root_->count == 0) Node::unreference(std::exchange(root_, nullptr));
  return true;
}

bool BTree::locate(std::span<const std::uint64_t> prefixes, RowId* rows) const {
  if (root_ == nullptr) return false;
  const std::size_t count = prefixes.size();
  const Node* nodes[most_prefetched_keys];
  int positions[most_prefetched_keys];
  std::fill_n(nodes, count, root_);
  for (int level = root_->level; level > 0; --level) {
    for (std::size_t key = 0; key < count; ++key) {
      const Node& node = *nodes[key];
      positions[key] = node.lower_bound(prefixes[key] + 1, 1) - 1;
      __builtin_prefetch(static_cast<const void*>(node.children() + positions[key]));
    }
    for (std::size_t key = 0; key < count; ++key) {
      nodes[key] = nodes[key]->children()[positions[key]];
      if (level <= 2) nodes[key]->prefetch_prefixes();
    }
  }
  for (std::size_t key = 0; key < count; ++key) {
    positions[key] = std::min(nodes[key]->lower_bound(prefixes[key], 0), nodes[key]->count - 1);
    __builtin_prefetch(nodes[key]->rows + positions[key]);
  }
  for (std::size_t key = 0; key < count; ++key) rows[key] = nodes[key]->rows[positions[key]];
  return true;
}

void BTree::load(std::span<const Entry> entries) {
  if (entries.empty()) return;
  int level = 0;
  for (std::size_t room = loaded_count; room < entries.size(); room *= loaded_count) ++level;
  BTree loaded;
  loaded.root_ = Node::make(level);
  loaded.highest_prefix_ = entries.back().prefix;
  fill(*loaded.root_, entries);
  swap(loaded);
}

}  // namespace pgwisp::storage
