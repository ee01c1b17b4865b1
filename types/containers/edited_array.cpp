#include "types/containers/edited_array.h"

#include <utility>

#include "base/memory_budget.h"

namespace pgwisp {

EditedArray::~EditedArray() { free_charged(bytes_, capacity_); }

void EditedArray::copy(const Array& array, std::size_t more_slots, std::size_t more_bytes) {
  std::size_t borrowed = more_bytes;
  for (const Datum element : array) borrowed += element.borrowed_size();
  const std::size_t header = Array::header_size + array.rank() * sizeof(Dimension) + sizeof(std::uint32_t);
  const std::size_t slots = array.size() + more_slots;
  const std::size_t needed = header + slots * sizeof(Datum) + borrowed;
  check_value_size(needed);
  // Either room lasts for as many changes as pay for the next copy.
  const std::size_t spare_slots = needed / sizeof(Datum) / 4 + 1;
  const std::size_t capacity = needed + spare_slots * sizeof(Datum) * (borrowed > 0 ? 2 : 1);

  char* const old_bytes = std::exchange(bytes_, static_cast<char*>(allocate_charged(capacity)));
  const std::size_t old_capacity = std::exchange(capacity_, capacity);
  array.to_datum().bytes().copy(bytes_, header);
  extra_ = array.to_datum().extra();
  slots_ = bytes_ + header;
  slot_capacity_ = slots + spare_slots;
  end_ = slot(slot_capacity_);
  null_count_ = 0;
  for (count_ = 0; count_ < array.size(); ++count_) put(count_, array[count_]);
  write_count();
  if (old_bytes != nullptr) free_charged(old_bytes, old_capacity);
}

void EditedArray::put(std::size_t position, Datum element) {
  null_count_ += static_cast<std::size_t>(element.is_null());
  if (!element.borrows()) {
    store(slot(position), element);
    return;
  }
  store(slot(position), element.moved_to(reinterpret_cast<const char*>(end_ - slots_)));
  end_ += element.bytes().copy(end_, element.borrowed_size());
}

void EditedArray::write_count() {
  const std::uint32_t flags = PackedValues::wide_flag | PackedValues::loose_flag;
  store<std::uint32_t>(slots_ - sizeof(std::uint32_t),
                       count_ | flags | (null_count_ > 0 ? PackedValues::nulls_flag : 0));
}

bool EditedArray::assign(std::size_t position, Datum element) {
  if (position >= max_array_size) return false;
  if (position >= slot_capacity_ || element.borrowed_size() > static_cast<std::size_t>(bytes_ + capacity_ - end_))
    copy(Array(loose()), position < count_ ? 0 : position + 1 - count_, element.borrowed_size());
  if (position < count_) {
    null_count_ -= static_cast<std::size_t>(load<Datum>(slot(position)).is_null());
  } else {
    for (; count_ < position; ++count_) put(count_, Datum::null());
    ++count_;
    store(bytes_ + Array::header_size, Dimension{static_cast<std::int32_t>(count_), Array(loose()).dimension(0).lower});
  }
  put(position, element);
  write_count();
  return true;
}

}  // namespace pgwisp
