#pragma once

#include <algorithm>
#include <memory>
#include <vector>

namespace pgwisp {

/// A sequence whose copies share all but the chunks that they change, so that a long one is cheap to copy and edit.
template <class T>
class ChunkedList {
 public:
  std::size_t size() const { return chunks_.empty() ? 0 : chunks_.back().first + chunks_.back().items->size(); }
  const T& operator[](std::size_t position) const {
    const Chunk& chunk = chunks_[chunk_at(position)];
    return (*chunk.items)[position - chunk.first];
  }

  /// The position of the first item that fails the test. Those that pass must all come before those that fail.
  template <class Test>
  std::size_t partition_point(const Test& test) const {
    const auto chunk = std::ranges::partition_point(chunks_, [&](const Chunk& one) { return test(one.items->back()); });
    if (chunk == chunks_.end()) return size();
    return chunk->first + (std::ranges::partition_point(*chunk->items, test) - chunk->items->begin());
  }

  void insert(std::size_t position, T item) {
    if (chunks_.empty()) chunks_.push_back({0, std::make_shared<const Items>()});
    const auto chunk = chunks_.begin() + chunk_at(position);
    Items items = *chunk->items;
    items.insert(items.begin() + (position - chunk->first), std::move(item));
    const auto kept = items.size() > longest_chunk ? items.begin() + longest_chunk / 2 : items.end();
    chunk->items = std::make_shared<const Items>(items.begin(), kept);
    if (kept != items.end()) chunks_.insert(chunk + 1, {0, std::make_shared<const Items>(kept, items.end())});
    renumber();
  }

  template <class Test>
  void erase_if(const Test& test) {
    for (Chunk& chunk : chunks_) {
      if (std::ranges::none_of(*chunk.items, test)) continue;
      Items items = *chunk.items;
      std::erase_if(items, test);
      chunk.items = std::make_shared<const Items>(std::move(items));
    }
    std::erase_if(chunks_, [](const Chunk& chunk) { return chunk.items->empty(); });
    renumber();
  }

 private:
  using Items = std::vector<T>;
  struct Chunk {
    std::size_t first;
    std::shared_ptr<const Items> items;
  };
  static constexpr std::size_t longest_chunk = 64;

  std::size_t chunk_at(std::size_t position) const {
    return std::ranges::upper_bound(chunks_, position, {}, &Chunk::first) - chunks_.begin() - 1;
  }
  void renumber() {
    std::size_t first = 0;
    for (Chunk& chunk : chunks_) {
      chunk.first = first;
      first += chunk.items->size();
    }
  }

  std::vector<Chunk> chunks_;
};

}  // namespace pgwisp
