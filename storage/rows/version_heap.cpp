#include "storage/rows/version_heap.h"

#include <bit>
#include <memory>
#include <utility>

#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "runtime/time_slice.h"
#include "storage/rows/prefetching.h"
#include "storage/shared_node.h"

namespace pgwisp::storage {
namespace {

constexpr std::uint64_t all_present = ~std::uint64_t{0};
constexpr int level_bits = 6;

/// Where an id goes within a node of this level; pages are level 0.
unsigned digit(RowId id, int level) { return (id >> (level * level_bits)) % VersionHeap::page_size; }
std::uint64_t bit(unsigned position) { return std::uint64_t{1} << position; }
RowId span_of(int level) { return RowId{1} << ((level + 1) * level_bits); }

}  // namespace

struct VersionHeap::Node : SharedNode {
  /// A page's versions that are in use.
  std::uint16_t occupied = 0;
  /// How many of a page's rows were last allocated side by side.
  std::uint16_t packed = page_size;
  std::uint64_t present = 0;
};

struct VersionHeap::Page : Node {
  static std::size_t bytes(std::uint64_t present) { return sizeof(Page) + std::popcount(present) * sizeof(Version); }

  static Page* make(std::uint64_t present) {
    auto* page = new (allocate_charged(bytes(present))) Page;
    page->present = present;
    std::uninitialized_default_construct_n(page->versions(), std::popcount(present));
    return page;
  }

  Version* versions() const { return reinterpret_cast<Version*>(const_cast<Page*>(this) + 1); }
  std::size_t rank(unsigned position) const {
    return present == all_present ? position : std::popcount(present & (bit(position) - 1));
  }
  Version& version(unsigned position) const { return versions()[rank(position)]; }
  const Version* find(unsigned position) const {
    return (present & bit(position)) != 0 && version(position).values != nullptr ? &version(position) : nullptr;
  }
  /// Most pages have all their versions, so the likely one can be fetched along with the header.
  void prefetch(unsigned position) const {
    __builtin_prefetch(this);
    __builtin_prefetch(versions() + position);
    __builtin_prefetch(&versions()[position].deleted + 1);
  }

  Page* copy() const {
    Page* page = make(present);
    page->occupied = occupied;
    page->packed = packed;
    for (int index = 0, count = std::popcount(present); index < count; ++index) {
      page->versions()[index] = versions()[index];
      StoredRow::retain(versions()[index].values);
    }
    return page;
  }

  /// Replaces a private page with one that has no gaps; keeps it if there is no memory for that.
  Page* shrink() noexcept {
    std::uint64_t kept = 0;
    const Version* from = versions();
    for (std::uint64_t rest = present; rest != 0; rest &= rest - 1, ++from) {
      if (from->values != nullptr) kept |= bit(std::countr_zero(rest));
    }
    try {
      Page* page = make(kept);
      page->packed = packed;
      for (const Version* version = versions(); version != from; ++version) {
        if (version->values != nullptr) page->versions()[page->occupied++] = *version;
      }
      free_charged(this, bytes(present));
      return page;
    } catch (const std::exception&) {
      return this;
    }
  }
};

struct VersionHeap::Branch : Node {
  Node* children[page_size] = {};

  static Branch* make() { return new (allocate_charged(sizeof(Branch))) Branch; }

  Branch* copy() const {
    Branch* branch = make();
    branch->present = present;
    for (std::size_t index = 0; index < page_size; ++index) {
      branch->children[index] = children[index];
      if (children[index] != nullptr) children[index]->retain();
    }
    return branch;
  }
};

VersionHeap::VersionHeap(const VersionHeap& other) noexcept
    : root_(other.root_), height_(other.height_), end_(other.end_) {
  if (root_ != nullptr) root_->retain();
}

VersionHeap::~VersionHeap() { release(root_, height_, true); }

void VersionHeap::release(Node* node, int level, bool may_yield) noexcept {
  if (node == nullptr || !node->release()) return;
  if (level == 0) {
    const auto* page = static_cast<Page*>(node);
    for (const Version& version : std::span(page->versions(), std::popcount(page->present)))
      StoredRow::release(version.values);
    free_charged(node, Page::bytes(page->present));
    if (may_yield) share_thread(page_size);
  } else {
    for (Node* child : static_cast<Branch*>(node)->children) release(child, level - 1, may_yield);
    free_charged(node, sizeof(Branch));
  }
}

inline const VersionHeap::Page* VersionHeap::page_of(RowId id) const {
  if (id >= end_) return nullptr;
  const Node* node = root_;
  for (int level = height_; level > 0 && node != nullptr; --level) {
    node = static_cast<const Branch*>(node)->children[digit(id, level)];
  }
  return static_cast<const Page*>(node);
}

const Version* VersionHeap::find(RowId id) const {
  const Page* page = page_of(id);
  if (page == nullptr) return nullptr;
  page->prefetch(digit(id, 0));
  return page->find(digit(id, 0));
}

void VersionHeap::find_all(std::span<const RowId> ids, const Version** found) const {
  const Page* pages[most_prefetched_keys];
  for (std::size_t key = 0; key < ids.size(); ++key) {
    if (key > 0 && ids[key] / page_size == ids[key - 1] / page_size && pages[key - 1] != nullptr) {
      pages[key] = pages[key - 1];
    } else if ((pages[key] = page_of(ids[key])) != nullptr) {
      pages[key]->prefetch(digit(ids[key], 0));
    }
  }
  for (std::size_t key = 0; key < ids.size(); ++key)
    found[key] = pages[key] != nullptr ? pages[key]->find(digit(ids[key], 0)) : nullptr;
}

void VersionHeap::prefetch(std::span<const RowId> ids) const {
  const Node* nodes[most_prefetched_keys];
  std::fill_n(nodes, ids.size(), root_);
  for (int level = height_; level > 0; --level) {
    for (std::size_t key = 0; key < ids.size(); ++key) {
      if (nodes[key] != nullptr) nodes[key] = static_cast<const Branch*>(nodes[key])->children[digit(ids[key], level)];
    }
  }
  for (std::size_t key = 0; key < ids.size(); ++key) {
    if (nodes[key] != nullptr) static_cast<const Page*>(nodes[key])->prefetch(digit(ids[key], 0));
  }
  for (std::size_t key = 0; key < ids.size(); ++key) {
    const Version* version =
        nodes[key] != nullptr ? static_cast<const Page*>(nodes[key])->find(digit(ids[key], 0)) : nullptr;
    if (version == nullptr) continue;
    __builtin_prefetch(version->values);
    __builtin_prefetch(version->values + 3);
  }
}

VersionHeap::PageView VersionHeap::page_from(RowId id) const {
  return id < end_ ? first_page(root_, height_, 0, id) : PageView{};
}

VersionHeap::PageView VersionHeap::first_page(const Node* node, int level, RowId base, RowId from) {
  if (node == nullptr) return {};
  const unsigned start = from > base ? digit(from, level) : 0;
  const std::uint64_t wanted = node->present & ~(bit(start) - 1);
  if (level == 0) {
    const auto* page = static_cast<const Page*>(node);
    return {base, wanted, page->versions() + page->rank(start)};
  }
  for (std::uint64_t rest = wanted; rest != 0; rest &= rest - 1) {
    const int position = std::countr_zero(rest);
    const Node* child = static_cast<const Branch*>(node)->children[position];
    const PageView page = first_page(child, level - 1, base + position * span_of(level - 1), from);
    if (page.present != 0) return page;
  }
  return {};
}

VersionHeap::Page& VersionHeap::private_page(RowId id) {
  Node** link = &root_;
  for (int level = height_;; --level) {
    Node* node = *link;
    if (node == nullptr) {
      *link = level == 0 ? static_cast<Node*>(Page::make(all_present)) : Branch::make();
    } else if (!node->is_private()) {
      *link = level == 0 ? static_cast<Node*>(static_cast<Page*>(node)->copy()) : static_cast<Branch*>(node)->copy();
      release(node, level);
    }
    if (level == 0) return *static_cast<Page*>(*link);
    auto* branch = static_cast<Branch*>(*link);
    branch->present |= bit(digit(id, level));
    link = &branch->children[digit(id, level)];
  }
}

RowId VersionHeap::append(const Version& version) {
  if (end_ == span_of(height_)) {
    Branch* top = Branch::make();
    top->children[0] = root_;
    top->present = root_ != nullptr ? 1 : 0;
    root_ = top;
    ++height_;
  }
  Page& page = private_page(end_);
  page.versions()[digit(end_, 0)] = version;
  ++page.occupied;
  return end_++;
}

Version& VersionHeap::modify(RowId id) { return private_page(id).version(digit(id, 0)); }

void VersionHeap::erase(RowId id) noexcept {
  private_page(id);
  erase_under(root_, height_, id);
}

void VersionHeap::repack(RowId id, std::vector<StoredValues>& moved) noexcept {
  Node* node = root_;
  for (int level = height_; level > 0 && node != nullptr; --level) {
    node = static_cast<Branch*>(node)->children[digit(id, level)];
  }
  if (node == nullptr || node->occupied * 2 > node->packed || id / page_size == end_ / page_size) return;
  auto* page = static_cast<Page*>(node);
  page->packed = 0;
  try {
    for (Version& version : std::span(page->versions(), std::popcount(page->present))) {
      if (version.values == nullptr || version.deleted != never) continue;
      ++page->packed;
      StoredValues copy(is_pending(version.created) ? nullptr : StoredRow::relocate(version.values));
      if (copy == nullptr) continue;
      moved.emplace_back(version.values);
      version.values = copy.release();
    }
  } catch (const std::exception&) {
    return;  // the rest stay where they are
  }
}

void VersionHeap::erase_under(Node*& link, int level, RowId id) noexcept {
  if (level > 0) {
    auto* branch = static_cast<Branch*>(link);
    Node*& child = branch->children[digit(id, level)];
    erase_under(child, level - 1, id);
    if (child == nullptr) branch->present &= ~bit(digit(id, level));
    if (branch->present == 0) release(std::exchange(link, nullptr), level);
    return;
  }
  auto* page = static_cast<Page*>(link);
  StoredRow::release(std::exchange(page->version(digit(id, 0)), Version{}).values);
  --page->occupied;
  const bool still_filling = id / page_size == end_ / page_size;
  if (still_filling) return;
  if (page->occupied == 0) {
    release(std::exchange(link, nullptr), 0);
  } else if (static_cast<int>(page->occupied) * 2 < std::popcount(page->present)) {
    link = page->shrink();
  }
}

}  // namespace pgwisp::storage
