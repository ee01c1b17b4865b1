#pragma once

#include <array>

#include "base/byte_order.h"
#include "types/extension.h"
#include "types/sql_value.h"

namespace pgwisp::cube {

inline constexpr std::size_t max_dimensions = 100;

/// A view of a box in any number of dimensions: the coordinates of one corner, and then those of the opposite one, in
/// the order in which they were given. A point has only the first. In all further dimensions a cube is at 0.
class Cube {
 public:
  static constexpr Oid type_oid = extension_type_oid(20);

  static Cube from(Datum value) { return Cube(value); }
  Datum to_datum() const { return value_; }

  bool is_point() const { return value_.extra() != 0; }
  std::size_t dimensions() const { return value_.bytes().size() / sizeof(double) / (is_point() ? 1 : 2); }
  double first(std::size_t axis) const { return axis < dimensions() ? stored(axis) : 0; }
  double second(std::size_t axis) const {
    return is_point() || axis >= dimensions() ? first(axis) : stored(dimensions() + axis);
  }
  double low(std::size_t axis) const { return first(axis) < second(axis) ? first(axis) : second(axis); }
  double high(std::size_t axis) const { return first(axis) > second(axis) ? first(axis) : second(axis); }

 private:
  explicit Cube(Datum value) : value_(value) {}
  double stored(std::size_t place) const { return load<double>(value_.bytes().data() + place * sizeof(double)); }

  Datum value_;
};

/// Makes a cube one dimension at a time. The caller keeps to `max_dimensions`.
class CubeBuilder {
 public:
  void add(double first, double second);
  /// It is a point if its corners are equal. NaN equals nothing, so only `is_point` makes a point of that.
  Cube finish(Arena& arena, bool is_point = false) const;

 private:
  std::array<std::array<double, max_dimensions>, 2> corners_;
  std::size_t dimensions_ = 0;
};

/// What the comparison operators go by.
int compare(Datum left, Datum right, const Collation* collation);

extern const Module type_module;
extern const Module function_module;

}  // namespace pgwisp::cube
