#include "storage/indexes/box_tree.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/memory_budget.h"
#include "runtime/random.h"
#include "runtime/time_slice.h"
#include "types/hash.h"

namespace pgwisp::storage {
namespace {

std::size_t box_node_bytes(std::size_t dimensions) { return sizeof(BoxNode) + 2 * dimensions * sizeof(BoxExtent); }

BoxNode* make_box_node(Box box, Box bounds, RowId row) {
  auto* node = new (allocate_charged(box_node_bytes(box.size()))) BoxNode;
  node->dimensions = box.size();
  node->row = row;
  std::ranges::uninitialized_copy(box, node->box());
  std::ranges::uninitialized_copy(bounds, node->bounds());
  return node;
}

void unreference(BoxNode* node, bool may_yield = false) noexcept {
  if (node == nullptr || !node->release()) return;
  for (BoxNode* child : node->children) unreference(child, may_yield);
  free_charged(node, box_node_bytes(node->dimensions));
  if (may_yield) share_thread();
}

/// Makes the node at `link` private, by copying it if need be.
BoxNode& own(BoxNode*& link) {
  if (link->is_private()) return *link;
  BoxNode* copy = make_box_node(link->box(), link->bounds(), link->row);
  std::ranges::copy(link->children, copy->children);
  for (BoxNode* child : copy->children) {
    if (child != nullptr) child->retain();
  }
  unreference(std::exchange(link, copy));
  return *copy;
}

/// A parent outranks its children. The seed is secret, so that no choice of boxes makes the tree deep.
bool outranks(const BoxNode& node, const BoxNode& other) {
  static const std::uint64_t seed = unpredictable_word();
  return hash_word(hash_word(node.row ^ seed)) > hash_word(hash_word(other.row ^ seed));
}

/// The child under which the entry belongs.
int side_for(const BoxNode& node, Box box, RowId row) {
  for (std::size_t dimension = 0; dimension < box.size(); ++dimension) {
    if (box[dimension].low != node.box()[dimension].low) return box[dimension].low > node.box()[dimension].low ? 1 : 0;
  }
  return row > node.row ? 1 : 0;
}

void fit_bounds(BoxNode& node) {
  for (std::size_t dimension = 0; dimension < node.dimensions; ++dimension) {
    BoxExtent extent = node.box()[dimension];
    for (const BoxNode* child : node.children) {
      if (child == nullptr) continue;
      extent.low = std::min(extent.low, child->bounds()[dimension].low);
      extent.high = std::max(extent.high, child->bounds()[dimension].high);
    }
    node.bounds()[dimension] = extent;
  }
}

/// Puts a child in its parent's place. Both are private.
void lift_child(BoxNode*& link, int side) {
  BoxNode* parent = link;
  link = parent->children[side];
  parent->children[side] = std::exchange(link->children[1 - side], parent);
  fit_bounds(*parent);
  fit_bounds(*link);
}

/// Everything that can fail is done on the way down.
void insert_under(BoxNode*& link, Box box, RowId row) {
  if (link == nullptr) {
    link = make_box_node(box, box, row);
    return;
  }
  BoxNode& node = own(link);
  const int side = side_for(node, box, row);
  insert_under(node.children[side], box, row);
  if (outranks(*node.children[side], node)) {
    lift_child(link, side);
  } else {
    fit_bounds(node);
  }
}

void erase_under(BoxNode*& link, Box box, RowId row) {
  if (link == nullptr) return;
  BoxNode& node = own(link);
  if (node.row != row) {
    erase_under(node.children[side_for(node, box, row)], box, row);
  } else if (node.children[0] != nullptr && node.children[1] != nullptr) {
    const int side = outranks(*node.children[1], *node.children[0]) ? 1 : 0;
    own(node.children[side]);
    lift_child(link, side);
    erase_under(link->children[1 - side], box, row);
  } else {
    link = std::exchange(node.children[node.children[0] != nullptr ? 0 : 1], nullptr);
    unreference(&node);
    return;
  }
  fit_bounds(*link);
}

}  // namespace

BoxTree::BoxTree(const BoxTree& other) noexcept : root_(other.root_) {
  if (root_ != nullptr) root_->retain();
}

BoxTree::~BoxTree() { unreference(root_, true); }

void BoxTree::insert(Box box, RowId row) { insert_under(root_, box, row); }

void BoxTree::erase(Box box, RowId row) { erase_under(root_, box, row); }

}  // namespace pgwisp::storage
