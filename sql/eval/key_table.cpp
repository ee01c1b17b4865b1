#include "sql/eval/key_table.h"

#include <algorithm>
#include <memory>

#include "runtime/time_slice.h"
#include "types/hash.h"

namespace pgwisp::eval {

std::uint64_t KeyTable::hash_each(const Datum* keys) const {
  std::uint64_t combined = 0;
  for (std::size_t index = 0; index < keys_.size(); ++index) {
    const KeyOrder& key = keys_[index];
    std::uint64_t word = 0;
    if (key.is_integer) {
      word = keys[index].integer();
    } else if (!keys[index].is_null() && key.ops->hash != nullptr) {
      word = key.ops->hash(keys[index], key.collation);
    } else if (!keys[index].is_null() && key.class_order) {
      word = class_hasher_.hash(key.class_order, keys[index]);
    }
    combined = hash_word(combined + word);
  }
  return combined;
}

KeyTable::Bucket& KeyTable::locate_by_keys(const Datum* keys, std::uint64_t hash) const {
  const std::size_t mask = buckets_.size() - 1;
  for (std::size_t position = hash & mask;; position = (position + 1) & mask) {
    Bucket& bucket = buckets_[position];
    if (bucket.entry == nullptr) return bucket;
    if (bucket.hash != hash) continue;
    if (equal_keys(keys_, bucket.entry->keys, keys)) return bucket;
    check_interrupts();  // a type with no hash function collides every time
  }
}

KeyTable::Entry* KeyTable::add_entry(const Datum* keys) {
  void* memory = arena_.allocate_aligned(sizeof(Entry) + payload_size_);
  auto* entry = new (memory) Entry{nullptr, copy_row({keys, keys_.size()}, arena_)};
  (last_ == nullptr ? first_ : last_->next) = entry;
  last_ = entry;
  ++size_;
  return entry;
}

void KeyTable::grow() {
  constexpr std::size_t fewest_buckets = 16;
  const std::size_t count = std::max(fewest_buckets, 2 * buckets_.size());
  const std::span larger(reinterpret_cast<Bucket*>(arena_.allocate(count * sizeof(Bucket))), count);
  for (std::size_t first = 0; first < count; first += fewest_buckets) {
    std::uninitialized_default_construct_n(&larger[first], fewest_buckets);
    share_thread();
  }
  const std::size_t mask = count - 1;
  for (const Bucket& bucket : buckets_) {
    share_thread();
    if (bucket.entry == nullptr) continue;
    std::size_t position = bucket.hash & mask;
    while (larger[position].entry != nullptr) position = (position + 1) & mask;
    larger[position] = bucket;
  }
  buckets_ = larger;
}

void KeyTable::clear() {
  arena_.reset();
  buckets_ = {};
  size_ = 0;
  first_ = last_ = nullptr;
}

}  // namespace pgwisp::eval
