#pragma once

#include <array>
#include <optional>
#include <span>

#include "base/arena.h"
#include "types/containers/packed_values.h"
#include "types/type.h"

namespace pgwisp {

/// What a container records of its elements' type: enough to compare and hash them with no catalog.
struct ElementType {
  Oid oid = oid::none;
  Oid representation = oid::none;

  constexpr ElementType() = default;
  constexpr ElementType(const Type& type) : oid(type.oid), representation(type.ops->representation) {}
  /// Of a built-in type.
  static ElementType builtin(Oid type);
  /// The elements of an array type or the subtype of a range type, either of which may be under domains.
  static ElementType inside(CallContext& context, const Type& container);

  const TypeOps& ops() const;
};

inline constexpr int max_array_dimensions = 6;
inline constexpr std::size_t max_array_size = 134'217'727;

struct Dimension {
  std::int32_t length = 0;
  std::int32_t lower = 1;

  std::int32_t upper() const { return lower + (length - 1); }
  bool operator==(const Dimension&) const = default;
};

/// The dimensions of an array, outermost first. An empty array has none.
struct ArrayShape {
  int rank = 0;
  std::array<Dimension, max_array_dimensions> dimensions{};

  static ArrayShape list(std::size_t length, std::int32_t lower = 1);
  /// Adds an innermost dimension; raises 54000 past the limit.
  void push_back(Dimension dimension);
  /// The number of elements; raises 54000 if they are too many or an upper bound overflows.
  std::size_t checked_size() const;
  /// The shape of the sub-arrays, and that of `length` arrays of this shape.
  ArrayShape inner() const;
  ArrayShape stacked(std::size_t length) const;

  Dimension& operator[](int index) { return dimensions[index]; }
  const Dimension& operator[](int index) const { return dimensions[index]; }
  bool operator==(const ArrayShape&) const = default;
};

/// A view of an array value: its element type, its dimensions, and its elements in storage order.
/// Elements, which may be NULL, are reached in constant time and borrow from the value.
class Array : public PackedValues {
 public:
  static constexpr std::size_t header_size = sizeof(ElementType) + sizeof(std::int32_t);

  explicit Array(Datum value) : PackedValues(elements_of(value.bytes().data())), value_(value) {}

  Datum to_datum() const { return value_; }
  ElementType element_type() const { return load<ElementType>(bytes()); }
  bool empty() const { return size() == 0; }
  int rank() const { return rank_of(bytes()); }
  Dimension dimension(int index) const { return load<Dimension>(bytes() + header_size + index * sizeof(Dimension)); }
  ArrayShape shape() const;
  std::span<Datum> unpack(Arena& arena) const;

 private:
  static int rank_of(const char* bytes) { return load<std::int32_t>(bytes + sizeof(ElementType)); }
  static const char* elements_of(const char* bytes) { return bytes + header_size + rank_of(bytes) * sizeof(Dimension); }
  const char* bytes() const { return value_.bytes().data(); }

  Datum value_;
};

/// An array as a built-in's parameter or result, such as `ArrayOf<oid::text_array>`.
template <Oid Type>
struct ArrayOf : Array {
  static constexpr Oid type_oid = Type;

  ArrayOf(Datum value) : Array(value) {}
  static ArrayOf from(Datum value) { return value; }
};

using AnyArray = ArrayOf<oid::anyarray>;
using TextArray = ArrayOf<oid::text_array>;

/// `ARRAY[elements]`. These copy the elements into the arena.
Datum make_array(Arena& arena, ElementType type, std::span<const Datum> elements);
Datum make_array(Arena& arena, ElementType type, std::span<const Datum> elements, const ArrayShape& shape);
Datum make_text_array(Arena& arena, std::span<const std::string_view> texts);
/// `ARRAY[arrays]`, which has one more dimension than they do. NULL arrays count as empty.
Datum make_array_of_arrays(Arena& arena, ElementType type, std::span<const Datum> arrays);
/// An int2vector or an oidvector: one dimension, counted from 0.
Datum make_vector(Arena& arena, ElementType type, std::span<const Datum> elements);

/// Builds an array from values that need not outlive the call that adds them. Use only one of the two `add`s.
class ArrayBuilder {
 public:
  void add(Datum element) { elements_.add(element); }
  /// Adds a sub-array, as `array_agg` and `ARRAY(subquery)` do: none may be NULL, empty or of another shape.
  void add_array(Datum array);
  std::size_t size() const { return elements_.size(); }
  void clear();

  /// The builder is unchanged, and can go on.
  Datum finish(Arena& arena, ElementType type) const;
  Datum finish(Arena& arena, ElementType type, const ArrayShape& shape) const;

 private:
  PackedBuilder elements_;
  /// Of the whole, once a sub-array has been added.
  ArrayShape shape_;
};

/// An array of the same shape with `convert(element)` for each element, NULL ones included.
template <class Convert>
Datum map_array(Arena& arena, const Array& array, ElementType result_type, Convert convert) {
  ArrayBuilder builder;
  for (const Datum element : array) builder.add(convert(element));
  return builder.finish(arena, result_type, array.shape());
}

/// One dimension of `array[lower:upper]`.
struct SliceBounds {
  std::optional<std::int32_t> lower;
  std::optional<std::int32_t> upper;
};

/// NULL if the subscripts are out of range, or not as many as the dimensions.
Datum array_element(const Array& array, std::span<const std::int32_t> subscripts);
Datum array_slice(Arena& arena, const Array& array, std::span<const SliceBounds> bounds);
/// The array after an assignment. `array` and `value` may be NULL; the caller raises 22004 for a NULL subscript.
Datum assign_element(Arena& arena, ElementType type, Datum array, std::span<const std::int32_t> subscripts,
                     Datum value);
Datum assign_slice(Arena& arena, ElementType type, Datum array, std::span<const SliceBounds> bounds, Datum value);

}  // namespace pgwisp
