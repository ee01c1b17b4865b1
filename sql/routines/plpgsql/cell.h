#pragma once

#include <utility>

#include "types/datum.h"

namespace pgwisp::plpgsql {

/// The value of a variable or of a field. It keeps its memory from one value to the next.
class Cell {
 public:
  Cell() = default;
  Cell(Cell&& other) noexcept
      : value_(other.value_),
        bytes_(std::exchange(other.bytes_, nullptr)),
        capacity_(std::exchange(other.capacity_, 0)) {}
  ~Cell() { release(); }

  Datum get() const { return value_; }
  /// Copies the value, which may borrow from the old one.
  void set(Datum value) {
    if (value.borrows()) {
      copy(value, value.borrowed_size());
    } else {
      value_ = value;
    }
  }
  /// The value's bytes must outlast its use.
  void borrow(Datum value) { value_ = value; }
  /// Makes it NULL, and gives back a large buffer.
  void clear() noexcept;

  /// These change an array of one dimension where it lies, in constant time for elements of one size. They
  /// return false, having done nothing, for any case that needs a new array. `element` must not borrow from it.
  bool replace_element(std::int64_t subscript, Datum element);
  bool append_element(Datum element);

 private:
  void copy(Datum value, std::size_t capacity);
  void release() noexcept;

  Datum value_ = Datum::null();
  char* bytes_ = nullptr;
  std::size_t capacity_ = 0;
};

}  // namespace pgwisp::plpgsql
