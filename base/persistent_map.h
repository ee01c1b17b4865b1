#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace pgwisp {

/// An ordered map from integers to shared objects. A copy takes constant time and shares its nodes until it
/// writes to them. A map that has been copied must not change any more; any thread may then read it.
class PersistentMap {
 public:
  using Value = std::shared_ptr<const void>;
  struct Entry {
    std::uint64_t key;
    const void* value;
  };

  PersistentMap() = default;
  PersistentMap(const PersistentMap& other) : root_(other.root_) {}
  PersistentMap& operator=(const PersistentMap&) = delete;

  /// Null if the key is absent.
  const Value* find(std::uint64_t key) const;
  /// The entries from `first` to `last`, inclusive.
  std::vector<Entry> range(std::uint64_t first, std::uint64_t last) const;

  void put(std::uint64_t key, Value value);
  void erase(std::uint64_t key);

 private:
  struct Node;

  Node& writable(Value& node);
  std::shared_ptr<Node> make_node(bool is_leaf);
  std::shared_ptr<Node> insert(Node& node, std::uint64_t key, Value value);
  void remove(Node& node, std::uint64_t key);
  static void collect(const Node& node, std::uint64_t first, std::uint64_t last, std::vector<Entry>& entries);

  Value root_;
  /// Marks the nodes that this map made, and so may change in place; 0 until it first writes.
  std::uint64_t writer_ = 0;
};

}  // namespace pgwisp
