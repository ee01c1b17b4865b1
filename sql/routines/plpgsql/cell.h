#pragma once

#include <memory>
#include <utility>

#include "types/containers/edited_array.h"

namespace pgwisp::plpgsql {

/// The value of a variable or of a field. It keeps its memory from one value to the next.
class Cell {
 public:
  Cell() = default;
  Cell(Cell&& other) noexcept
      : value_(other.value_),
        bytes_(std::exchange(other.bytes_, nullptr)),
        capacity_(std::exchange(other.capacity_, 0)),
        edited_(std::move(other.edited_)),
        is_loose_(other.is_loose_) {}
  ~Cell() { release(); }

  Datum get() {
    if (is_loose_) [[unlikely]]
      tighten();
    return value_;
  }
  /// For a reader that keeps no array whole: one that is being edited stays as `EditedArray::loose` gives it.
  Datum get_as_it_lies() const { return value_; }
  /// Copies the value, which may borrow from the old one.
  void set(Datum value) {
    if (value.borrows()) {
      copy(value, value.borrowed_size());
    } else {
      value_ = value;
    }
    is_loose_ = false;
  }
  /// The value's bytes must outlast its use.
  void borrow(Datum value) {
    value_ = value;
    is_loose_ = false;
  }
  /// Makes it NULL, and gives back a large buffer.
  void clear() noexcept;

  /// These change an array in constant time on average. They return false, having done nothing, for any case that
  /// needs a new array or is an error. `element` must not borrow from it.
  bool replace_element(std::span<const std::int32_t> subscripts, Datum element);
  bool append_element(Datum element);

 private:
  void copy(Datum value, std::size_t capacity);
  void release() noexcept;
  bool append_tightly(Datum element);
  bool assign_loosely(std::size_t position, Datum element);
  void tighten();

  Datum value_ = Datum::null();
  char* bytes_ = nullptr;
  std::size_t capacity_ = 0;
  std::unique_ptr<EditedArray> edited_;
  /// The value is that of `edited_`.
  bool is_loose_ = false;
};

}  // namespace pgwisp::plpgsql
