#include "types/datum.h"

#include "base/arena.h"

namespace pgwisp {

Datum Datum::copy(Arena& arena) const { return borrows() ? moved_to(arena.copy(bytes()).data()) : *this; }

bool Datum::identical(Datum other) const {
  return shape_ == other.shape_ && (borrows() ? bytes() == other.bytes() : word_ == other.word_);
}

std::size_t row_size(std::span<const Datum> values) {
  std::size_t size = values.size_bytes();
  for (const Datum value : values) size += value.borrowed_size();
  return size;
}

Datum* copy_row(std::span<const Datum> values, void* memory) {
  auto* row = static_cast<Datum*>(memory);
  auto* tail = reinterpret_cast<char*>(row + values.size());
  for (std::size_t column = 0; column < values.size(); ++column) {
    const Datum value = values[column];
    row[column] = value.borrows() ? value.moved_to(tail) : value;
    if (const std::size_t size = value.borrowed_size(); size > 0) {
      std::memcpy(tail, value.bytes().data(), size);
      tail += size;
    }
  }
  return row;
}

Datum* copy_row(std::span<const Datum> values, Arena& arena) {
  return copy_row(values, arena.allocate(row_size(values)));
}

}  // namespace pgwisp
