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
  borrow(Datum::null());
  edited_.reset();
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

bool Cell::replace_element(std::span<const std::int32_t> subscripts, Datum element) {
  if (value_.is_null() || !std::cmp_equal(Array(value_).rank(), subscripts.size())) return false;
  const Array array(value_);
  std::size_t position = 0;
  for (int axis = 0; axis < array.rank(); ++axis) {
    const Dimension bounds = array.dimension(axis);
    const std::int32_t subscript = subscripts[axis];
    const bool may_grow = array.rank() == 1 && subscript < std::numeric_limits<std::int32_t>::max();
    if (subscript < bounds.lower || (subscript > bounds.upper() && !may_grow)) return false;
    position = position * bounds.length + (std::int64_t{subscript} - bounds.lower);
  }
  if (is_loose_ || position > array.size()) return assign_loosely(position, element);
  if (position == array.size()) return append_tightly(element) || assign_loosely(position, element);
  set(value_);
  char* const elements = bytes_ + Array::header_size + subscripts.size() * sizeof(Dimension);
  return PackedValues::replace(elements, position, element) || assign_loosely(position, element);
}

bool Cell::append_element(Datum element) {
  if (value_.is_null() || Array(value_).rank() != 1) return false;
  const std::int32_t next = Array(value_).dimension(0).upper() + 1;
  return replace_element({&next, 1}, element);
}

bool Cell::assign_loosely(std::size_t position, Datum element) {
  if (!is_loose_) edited_ = std::make_unique<EditedArray>(Array(value_));
  if (!edited_->assign(position, element)) return false;
  value_ = edited_->loose();
  is_loose_ = true;
  return true;
}

void Cell::tighten() {
  Arena arena;
  const Array array(value_);
  const Datum tight = make_array(arena, array.element_type(), array.unpack(arena), array.shape());
  set(Datum::of_bytes(tight.bytes(), value_.extra()));
}

bool Cell::append_tightly(Datum element) {
  Dimension bounds = Array(value_).dimension(0);
  const std::size_t size = value_.borrowed_size() + PackedValues::room_for(element);
  if (size > max_value_size) return false;
  copy(value_, size);
  char* end = bytes_ + value_.borrowed_size();
  if (!PackedValues::append(bytes_ + list_offset, end, element)) return false;
  ++bounds.length;
  store(bytes_ + Array::header_size, bounds);
  value_ = Datum::of_bytes({bytes_, end}, value_.extra());
  return true;
}

}  // namespace pgwisp::plpgsql
