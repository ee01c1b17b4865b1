#include "sql/routines/plpgsql/cell.h"

#include <algorithm>
#include <limits>

#include "base/memory_budget.h"
#include "types/containers/array.h"

namespace pgwisp::plpgsql {
namespace {

constexpr std::size_t least_capacity = 32;
constexpr std::size_t most_kept_capacity = 4096;
constexpr std::size_t list_offset = Array::header_size + sizeof(Dimension);

}  // namespace

void Cell::release() noexcept {
  if (bytes_ != nullptr) free_charged(std::exchange(bytes_, nullptr), std::exchange(capacity_, 0));
}

void Cell::clear() noexcept {
  value_ = Datum::null();
  if (capacity_ > most_kept_capacity) release();
}

void Cell::copy(Datum value, std::size_t capacity) {
  const std::string_view source = value.bytes();
  if (capacity > capacity_ || bytes_ == nullptr) {
    capacity = std::max({capacity, capacity_ + capacity_ / 2, least_capacity});
    char* const larger = static_cast<char*>(allocate_charged(capacity));
    source.copy(larger, source.size());
    release();
    bytes_ = larger;
    capacity_ = capacity;
  } else if (source.data() != bytes_ && !source.empty()) {
    std::memmove(bytes_, source.data(), source.size());
  }
  value_ = value.moved_to(bytes_);
}

bool Cell::replace_element(std::int64_t subscript, Datum element) {
  if (value_.is_null() || Array(value_).rank() != 1) return false;
  const Dimension bounds = Array(value_).dimension(0);
  if (subscript == std::int64_t{bounds.upper()} + 1) return append_element(element);
  if (subscript < bounds.lower || subscript > bounds.upper()) return false;
  set(value_);
  return PackedValues::replace(bytes_ + list_offset, subscript - bounds.lower, element);
}

bool Cell::append_element(Datum element) {
  if (value_.is_null() || Array(value_).rank() != 1) return false;
  Dimension bounds = Array(value_).dimension(0);
  const std::size_t size = value_.borrowed_size() + PackedValues::room_for(element);
  if (bounds.upper() >= std::numeric_limits<std::int32_t>::max() - 1 || size > max_value_size) return false;
  copy(value_, size);
  char* end = bytes_ + value_.borrowed_size();
  if (!PackedValues::append(bytes_ + list_offset, end, element)) return false;
  ++bounds.length;
  store(bytes_ + Array::header_size, bounds);
  value_ = Datum::of_bytes({bytes_, end}, value_.extra());
  return true;
}

}  // namespace pgwisp::plpgsql
