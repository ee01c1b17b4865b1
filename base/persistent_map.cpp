#include "base/persistent_map.h"

#include <algorithm>
#include <array>
#include <atomic>

namespace pgwisp {

/// A B+tree node. An inner node's first key is never read: whatever is below its second goes to its first child.
/// Nodes are not merged, only removed once they are empty.
struct PersistentMap::Node {
  static constexpr int capacity = 32;

  std::uint64_t writer = 0;
  bool is_leaf = true;
  int count = 0;
  std::array<std::uint64_t, capacity> keys{};
  std::array<Value, capacity> slots;

  static const Node& of(const Value& slot) { return *static_cast<const Node*>(slot.get()); }

  int lower_bound(std::uint64_t key) const { return std::lower_bound(&keys[0], &keys[0] + count, key) - &keys[0]; }
  int child_for(std::uint64_t key) const { return std::upper_bound(&keys[1], &keys[0] + count, key) - &keys[1]; }

  void insert_at(int position, std::uint64_t key, Value value) {
    std::move_backward(keys.begin() + position, keys.begin() + count, keys.begin() + count + 1);
    std::move_backward(slots.begin() + position, slots.begin() + count, slots.begin() + count + 1);
    keys[position] = key;
    slots[position] = std::move(value);
    ++count;
  }

  void erase_at(int position) {
    std::move(keys.begin() + position + 1, keys.begin() + count, keys.begin() + position);
    std::move(slots.begin() + position + 1, slots.begin() + count, slots.begin() + position);
    slots[--count] = nullptr;
  }

  void move_upper_half_to(Node& right) {
    right.count = count / 2;
    count -= right.count;
    std::copy_n(keys.begin() + count, right.count, right.keys.begin());
    std::move(slots.begin() + count, slots.begin() + count + right.count, right.slots.begin());
  }
};

const PersistentMap::Value* PersistentMap::find(std::uint64_t key) const {
  if (!root_) return nullptr;
  const Node* node = &Node::of(root_);
  while (!node->is_leaf) node = &Node::of(node->slots[node->child_for(key)]);
  const int position = node->lower_bound(key);
  return position < node->count && node->keys[position] == key ? &node->slots[position] : nullptr;
}

std::vector<PersistentMap::Entry> PersistentMap::range(std::uint64_t first, std::uint64_t last) const {
  std::vector<Entry> entries;
  if (root_) collect(Node::of(root_), first, last, entries);
  return entries;
}

void PersistentMap::collect(const Node& node, std::uint64_t first, std::uint64_t last, std::vector<Entry>& entries) {
  if (node.is_leaf) {
    for (int position = node.lower_bound(first); position < node.count && node.keys[position] <= last; ++position)
      entries.push_back({node.keys[position], node.slots[position].get()});
    return;
  }
  const int end = node.child_for(last);
  for (int child = node.child_for(first); child <= end; ++child)
    collect(Node::of(node.slots[child]), first, last, entries);
}

std::shared_ptr<PersistentMap::Node> PersistentMap::make_node(bool is_leaf) {
  static std::atomic<std::uint64_t> next_writer{1};
  if (writer_ == 0) writer_ = next_writer.fetch_add(1, std::memory_order_relaxed);
  auto node = std::make_shared<Node>();
  node->writer = writer_;
  node->is_leaf = is_leaf;
  return node;
}

PersistentMap::Node& PersistentMap::writable(Value& node) {
  const Node& shared = Node::of(node);
  if (shared.writer != writer_) {
    std::shared_ptr<Node> copy = make_node(shared.is_leaf);
    copy->count = shared.count;
    copy->keys = shared.keys;
    std::copy_n(shared.slots.begin(), shared.count, copy->slots.begin());
    node = std::move(copy);
  }
  return const_cast<Node&>(Node::of(node));
}

/// Returns the new right neighbour if the node had to split.
std::shared_ptr<PersistentMap::Node> PersistentMap::insert(Node& node, std::uint64_t key, Value value) {
  int position = 0;
  if (node.is_leaf) {
    position = node.lower_bound(key);
    if (position < node.count && node.keys[position] == key) {
      node.slots[position] = std::move(value);
      return nullptr;
    }
  } else {
    position = node.child_for(key);
    std::shared_ptr<Node> split = insert(writable(node.slots[position++]), key, std::move(value));
    if (!split) return nullptr;
    key = split->keys[0];
    value = std::move(split);
  }
  node.insert_at(position, key, std::move(value));
  if (node.count < Node::capacity) return nullptr;
  std::shared_ptr<Node> right = make_node(node.is_leaf);
  node.move_upper_half_to(*right);
  return right;
}

void PersistentMap::put(std::uint64_t key, Value value) {
  if (!root_) root_ = make_node(true);
  std::shared_ptr<Node> split = insert(writable(root_), key, std::move(value));
  if (!split) return;
  std::shared_ptr<Node> root = make_node(false);
  const std::uint64_t separator = split->keys[0];
  root->insert_at(0, 0, root_);
  root->insert_at(1, separator, std::move(split));
  root_ = std::move(root);
}

void PersistentMap::remove(Node& node, std::uint64_t key) {
  const int position = node.is_leaf ? node.lower_bound(key) : node.child_for(key);
  if (!node.is_leaf) remove(writable(node.slots[position]), key);
  if (node.is_leaf || Node::of(node.slots[position]).count == 0) node.erase_at(position);
}

void PersistentMap::erase(std::uint64_t key) {
  if (find(key) == nullptr) return;
  remove(writable(root_), key);
  if (Node::of(root_).count == 0) root_ = nullptr;
}

}  // namespace pgwisp
