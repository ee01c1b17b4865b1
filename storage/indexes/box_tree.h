#pragma once

#include <span>

#include "storage/row.h"
#include "storage/shared_node.h"
#include "types/index_support.h"

namespace pgwisp::storage {

using Box = std::span<const BoxExtent>;

/// A row and its box. The two boxes follow it in memory.
struct BoxNode : SharedNode {
  std::uint32_t dimensions = 0;
  RowId row = no_row;
  /// The earlier nodes, and the later ones.
  BoxNode* children[2] = {};

  std::span<BoxExtent> box() const {
    return {reinterpret_cast<BoxExtent*>(const_cast<BoxNode*>(this) + 1), dimensions};
  }
  /// The least box around its own and all those under it.
  std::span<BoxExtent> bounds() const { return {box().data() + dimensions, dimensions}; }
};

/// A set of rows with boxes: a treap ordered by the boxes' low corners, in which each node knows the bounds of its
/// subtree. Unlike an R-tree it has one place for each entry, so removing one of many equal boxes takes no search.
/// Copies share nodes until one of them writes. A write that throws leaves the entries as they were.
class BoxTree {
 public:
  BoxTree() = default;
  BoxTree(const BoxTree& other) noexcept;
  BoxTree& operator=(const BoxTree&) = delete;
  /// May let other tasks run.
  ~BoxTree();

  /// The row must be new.
  void insert(Box box, RowId row);
  /// Does nothing if there is no such entry.
  void erase(Box box, RowId row);
  const BoxNode* root() const { return root_; }

 private:
  BoxNode* root_ = nullptr;
};

}  // namespace pgwisp::storage
