#pragma once

#include "storage/btree/btree.h"
#include "storage/btree/node.h"

namespace pgwisp::storage {

/// A position in a B+tree, valid until the tree changes. Nodes have no links to their siblings, which copying
/// on write would break, so it remembers the path from the root.
class BTreeCursor {
 public:
  /// At the first entry after the probe, or else at the last one that is not.
  BTreeCursor(const BTree& tree, const KeyOrder& order, const Probe& probe, bool after) {
    const BTreeNode* node = tree.root_;
    if (node == nullptr) return;
    for (height_ = node->level; !node->is_leaf(); node = node->children()[path_[node->level].index]) {
      path_[node->level] = {node, node->child_for(order, probe)};
    }
    path_[0] = {node, node->upper_bound(order, probe, 0)};
    if (after) --path_[0].index;
    move(after ? 1 : -1);
  }

  bool at_end() const { return height_ < 0; }
  Entry entry() const { return path_[0].node->entry(path_[0].index); }
  /// The position within the node of this level that the cursor passes through.
  int index_at(int level) const { return path_[level].index; }

  /// `step` is 1 or -1.
  void move(int step) {
    int level = 0;
    while (static_cast<unsigned>(path_[level].index += step) >= path_[level].node->count) {
      if (++level > height_) {
        height_ = -1;
        return;
      }
    }
    for (; level > 0; --level) {
      const BTreeNode* child = path_[level].node->children()[path_[level].index];
      path_[level - 1] = {child, step > 0 ? 0 : child->count - 1};
    }
  }

 private:
  struct Step {
    const BTreeNode* node;
    int index;
  };

  int height_ = -1;
  Step path_[BTreeNode::max_height];
};

}  // namespace pgwisp::storage
