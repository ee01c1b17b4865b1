#pragma once

#include <cstdint>

#include "base/arena.h"
#include "sql/exec/rows/key_order.h"

namespace pgwisp::exec {

/// A hash set of rows of keys, in order of insertion, each with a payload of the user's. It copies the keys.
class KeyTable {
 public:
  struct Entry {
    Entry* next;
    const Datum* keys;

    /// Aligned to 16 bytes, and uninitialised in a new entry.
    template <class T = char>
    T* payload() {
      return reinterpret_cast<T*>(this + 1);
    }
  };
  struct Found {
    Entry* entry;
    bool is_new;
  };

  KeyTable(std::span<const KeyOrder> keys, std::size_t payload_size) : keys_(keys), payload_size_(payload_size) {}

  Entry* find(const Datum* keys) const { return buckets_.empty() ? nullptr : locate(keys, hash(keys)).entry; }
  Found insert(const Datum* keys);

  Entry* first() const { return first_; }
  /// For what the payloads point to; `clear` resets it.
  Arena& arena() { return arena_; }
  void clear();

 private:
  struct Bucket {
    std::uint64_t hash = 0;
    Entry* entry = nullptr;
  };

  std::uint64_t hash(const Datum* keys) const;
  /// The bucket with these keys, or the empty one where they belong.
  Bucket& locate(const Datum* keys, std::uint64_t hash) const;
  void grow();

  std::span<const KeyOrder> keys_;
  std::size_t payload_size_;
  Arena arena_;
  std::span<Bucket> buckets_;
  std::size_t size_ = 0;
  Entry* first_ = nullptr;
  Entry* last_ = nullptr;
};

}  // namespace pgwisp::exec
