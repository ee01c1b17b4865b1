#pragma once

#include "types/containers/array.h"

namespace pgwisp {

/// A copy of an array with room to spare, so that assigning an element takes constant time on average.
class EditedArray {
 public:
  /// `array` is not empty.
  explicit EditedArray(const Array& array) { copy(array, 0, 0); }
  EditedArray(const EditedArray&) = delete;
  EditedArray& operator=(const EditedArray&) = delete;
  ~EditedArray();

  /// Reads as any array does until the next change, but has gaps: it must not be stored or compared by its bytes.
  Datum loose() const { return Datum::of_bytes({bytes_, end_}, extra_); }

  /// Sets the element at a position in storage order. Past the end, an array of one dimension grows, with NULLs
  /// between. False, with nothing changed, if it would be too large. `element` must not borrow from the array.
  bool assign(std::size_t position, Datum element);

 private:
  void copy(const Array& array, std::size_t more_slots, std::size_t more_bytes);
  void put(std::size_t position, Datum element);
  void write_count();
  char* slot(std::size_t position) const { return slots_ + position * sizeof(Datum); }

  char* bytes_ = nullptr;
  std::size_t capacity_ = 0;
  char* slots_ = nullptr;
  /// Of the bytes that elements borrow, which follow the last spare slot.
  char* end_ = nullptr;
  std::size_t count_ = 0;
  std::size_t slot_capacity_ = 0;
  std::size_t null_count_ = 0;
  std::uint32_t extra_ = 0;
};

}  // namespace pgwisp
