#include "types/containers/packed_values.h"

#include <algorithm>

#include "base/gradual_copy.h"
#include "base/memory_budget.h"

namespace pgwisp {
namespace {

constexpr std::size_t most_moved_bytes = 1024;

Datum slot_for(Datum value, std::size_t offset) {
  return value.borrows() ? value.moved_to(reinterpret_cast<const char*>(offset)) : value;
}

}  // namespace

std::uint32_t PackedValues::flags_for(Datum value) {
  if (value.is_null()) return wide_flag | nulls_flag;
  return value.borrows() || value.second_word() != 0 || value.extra() != 0 ? wide_flag : 0;
}

std::size_t PackedValues::size_for(std::span<const Datum> values) {
  std::uint32_t flags = 0;
  std::size_t borrowed = 0;
  for (const Datum value : values) {
    flags |= flags_for(value);
    borrowed += value.borrowed_size();
  }
  return sizeof header_ + values.size() * (flags == 0 ? sizeof(std::int64_t) : sizeof(Datum)) + borrowed;
}

void PackedValues::write(char* to, std::span<const Datum> values) {
  std::uint32_t flags = 0;
  for (const Datum value : values) flags |= flags_for(value);
  to = store<std::uint32_t>(to, values.size() | flags);
  if (flags == 0) {
    for (const Datum value : values) to = store(to, value.integer());
    return;
  }
  char* const borrowed = to + values.size() * sizeof(Datum);
  std::size_t offset = 0;
  for (const Datum value : values) {
    to = store(to, slot_for(value, offset));
    if (value.borrowed_size() > 0) std::memcpy(borrowed + offset, value.bytes().data(), value.borrowed_size());
    offset += value.borrowed_size();
  }
}

bool PackedValues::replace(char* bytes, std::size_t index, Datum value) {
  const PackedValues list(bytes);
  const Datum old = list[index];
  if (value.borrows() != old.borrows() || value.borrowed_size() != old.borrowed_size()) return false;
  // The flags stay right if some value still calls for each of them, which the last one usually shows.
  const std::uint32_t flags = list.header_ & ~count_mask;
  const std::uint32_t last = index + 1 < list.size() ? flags_for(list[list.size() - 1]) : 0;
  if (flags_for(value) != flags_for(old) && (flags_for(value) | last) != flags) return false;
  char* const slots = bytes + sizeof header_;
  if (flags == 0) {
    store(slots + index * sizeof(std::int64_t), value.integer());
    return true;
  }
  char* const slot = slots + index * sizeof(Datum);
  const auto offset = static_cast<std::size_t>(load<Datum>(slot).integer());
  if (value.borrows()) value.bytes().copy(slots + list.size() * sizeof(Datum) + offset, value.borrowed_size());
  store(slot, slot_for(value, offset));
  return true;
}

bool PackedValues::append(char* bytes, char*& end, Datum value) {
  const PackedValues list(bytes);
  if ((list.header_ & wide_flag) == 0) {
    if (flags_for(value) != 0) return false;
    end = store(end, value.integer());
  } else {
    char* const borrowed = bytes + sizeof header_ + list.size() * sizeof(Datum);
    const auto offset = static_cast<std::size_t>(end - borrowed);
    if (offset > most_moved_bytes) return false;
    std::memmove(borrowed + sizeof(Datum), borrowed, offset);
    store(borrowed, slot_for(value, offset));
    end += sizeof(Datum);
    if (value.borrows()) end += value.bytes().copy(end, value.borrowed_size());
  }
  store<std::uint32_t>(bytes, (list.header_ + 1) | flags_for(value));
  return true;
}

void PackedBuilder::add(Datum value) {
  check_value_size(packed_size() + value.borrowed_size());
  char* const slot = slots_.reserve(sizeof(Datum));
  const std::size_t offset = borrowed_.size();
  if (value.borrows()) borrowed_.append(value.bytes());
  slots_.commit(store(slot, slot_for(value, offset)));
  flags_ |= PackedValues::flags_for(value);
}

void PackedBuilder::clear() {
  slots_.clear();
  borrowed_.clear();
  flags_ = 0;
}

std::size_t PackedBuilder::packed_size() const {
  return sizeof flags_ + (flags_ == 0 ? size() * sizeof(std::int64_t) : slots_.size() + borrowed_.size());
}

void PackedBuilder::write(char* to) const {
  to = store<std::uint32_t>(to, size() | flags_);
  if (flags_ != 0) {
    copy_gradually(borrowed_.view(), copy_gradually(slots_.view(), to));
    return;
  }
  for (std::size_t offset = 0; offset < slots_.size(); offset += sizeof(Datum)) {
    to = store(to, load<Datum>(slots_.view().data() + offset).integer());
  }
}

}  // namespace pgwisp
