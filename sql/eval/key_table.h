#pragma once

#include <cstdint>

#include "base/arena.h"
#include "sql/eval/class_hasher.h"
#include "sql/eval/key_order.h"

namespace pgwisp::eval {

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

  KeyTable(std::span<const KeyOrder> keys, std::size_t payload_size)
      : keys_(keys), payload_size_(payload_size), is_one_integer_(keys.size() == 1 && keys[0].is_integer) {}

  Entry* find(const Datum* keys) const { return buckets_.empty() ? nullptr : locate(keys, hash(keys)).entry; }
  Found insert(const Datum* keys) {
    if (2 * size_ >= buckets_.size()) grow();
    const std::uint64_t hashed = hash(keys);
    Bucket& bucket = locate(keys, hashed);
    if (bucket.entry != nullptr) return {bucket.entry, false};
    bucket = {hashed, add_entry(keys)};
    return {bucket.entry, true};
  }

  Entry* first() const { return first_; }
  /// For what the payloads point to; `clear` resets it.
  Arena& arena() { return arena_; }
  void clear();

 private:
  struct Bucket {
    std::uint64_t hash = 0;
    Entry* entry = nullptr;
  };

  std::uint64_t hash(const Datum* keys) const {
    if (!is_one_integer_) return hash_each(keys);
    // Each step can be undone, so integers with one hash are equal. NULL, like 0, gets 0.
    const auto word = static_cast<std::uint64_t>(keys->integer());
    const std::uint64_t product = (word ^ word >> 32) * 0x9e3779b97f4a7c15;
    return product ^ product >> 32;
  }
  /// The bucket with these keys, or the empty one where they belong.
  Bucket& locate(const Datum* keys, std::uint64_t hash) const {
    if (!is_one_integer_ || hash == 0) return locate_by_keys(keys, hash);
    const std::size_t mask = buckets_.size() - 1;
    std::size_t position = hash & mask;
    while (buckets_[position].hash != hash && buckets_[position].entry != nullptr) position = (position + 1) & mask;
    return buckets_[position];
  }

  std::uint64_t hash_each(const Datum* keys) const;
  Bucket& locate_by_keys(const Datum* keys, std::uint64_t hash) const;
  Entry* add_entry(const Datum* keys);
  void grow();

  std::span<const KeyOrder> keys_;
  mutable ClassHasher class_hasher_;
  std::size_t payload_size_;
  bool is_one_integer_;
  Arena arena_;
  std::span<Bucket> buckets_;
  std::size_t size_ = 0;
  Entry* first_ = nullptr;
  Entry* last_ = nullptr;
};

}  // namespace pgwisp::eval
