#include "types/containers/array.h"

#include <limits>

#include "base/memory_budget.h"
#include "base/sql_error.h"
#include "types/call_context.h"
#include "types/registry.h"

namespace pgwisp {
namespace {

SqlError too_many_elements() {
  return {SqlState::program_limit_exceeded, "array size exceeds the maximum allowed ({})", max_array_size};
}

/// Allocates an array and writes all but its elements, which take the last `packed_size` bytes.
std::span<char> start_array(Arena& arena, ElementType type, const ArrayShape& shape, std::size_t packed_size) {
  const int rank = shape.rank;
  const std::size_t size = Array::header_size + rank * sizeof(Dimension) + packed_size;
  check_value_size(size);
  char* const bytes = arena.allocate(size);
  char* cursor = store<std::int32_t>(store(bytes, type), rank);
  for (int index = 0; index < rank; ++index) cursor = store(cursor, shape[index]);
  return {bytes, size};
}

ArrayShape normalised(const ArrayShape& shape) { return shape.checked_size() == 0 ? ArrayShape() : shape; }

Datum pack_array(Arena& arena, ElementType type, std::span<const Datum> elements, const ArrayShape& shape) {
  const std::size_t packed_size = PackedValues::size_for(elements);
  const std::span<char> bytes = start_array(arena, type, shape, packed_size);
  PackedValues::write(bytes.last(packed_size).data(), elements);
  return Datum::of_bytes({bytes.data(), bytes.size()});
}

}  // namespace

ElementType ElementType::builtin(Oid type) { return *registry::find_type(type); }

ElementType ElementType::inside(CallContext& context, const Type& container) {
  const Type& base = container.kind == TypeKind::domain ? context.base_type(container.oid) : container;
  return context.type(base.element);
}

const TypeOps& ElementType::ops() const { return registry::ops_of(representation); }

ArrayShape ArrayShape::list(std::size_t length, std::int32_t lower) {
  if (length > max_array_size) throw too_many_elements();
  ArrayShape shape;
  if (length > 0) shape.push_back({static_cast<std::int32_t>(length), lower});
  return shape;
}

void ArrayShape::push_back(Dimension dimension) {
  if (rank == max_array_dimensions) {
    throw SqlError(SqlState::program_limit_exceeded, "number of array dimensions ({}) exceeds the maximum allowed ({})",
                   rank + 1, max_array_dimensions);
  }
  dimensions[rank++] = dimension;
}

std::size_t ArrayShape::checked_size() const {
  std::size_t size = rank == 0 ? 0 : 1;
  for (const Dimension& dimension : std::span(dimensions).first(rank)) {
    size *= dimension.length;
    if (dimension.length < 0 || size > max_array_size) throw too_many_elements();
    if (std::int64_t{dimension.lower} + dimension.length > std::numeric_limits<std::int32_t>::max()) {
      throw SqlError(SqlState::program_limit_exceeded, "array lower bound is too large: {}", dimension.lower);
    }
  }
  return size;
}

ArrayShape ArrayShape::inner() const {
  ArrayShape shape;
  for (int index = 1; index < rank; ++index) shape.push_back(dimensions[index]);
  return shape;
}

ArrayShape ArrayShape::stacked(std::size_t length) const {
  ArrayShape shape = list(length);
  for (int index = 0; index < rank; ++index) shape.push_back(dimensions[index]);
  return shape;
}

ArrayShape Array::shape() const {
  ArrayShape shape;
  for (int index = 0; index < rank(); ++index) shape.push_back(dimension(index));
  return shape;
}

std::span<Datum> Array::unpack(Arena& arena) const {
  const std::span<Datum> elements = arena.make_array<Datum>(size());
  for (std::size_t index = 0; index < elements.size(); ++index) elements[index] = (*this)[index];
  return elements;
}

Datum make_array(Arena& arena, ElementType type, std::span<const Datum> elements) {
  return make_array(arena, type, elements, ArrayShape::list(elements.size()));
}

Datum make_array(Arena& arena, ElementType type, std::span<const Datum> elements, const ArrayShape& shape) {
  return pack_array(arena, type, elements, normalised(shape));
}

Datum make_text_array(Arena& arena, std::span<const std::string_view> texts) {
  const std::span<Datum> elements = arena.make_array<Datum>(texts.size());
  for (std::size_t index = 0; index < texts.size(); ++index) elements[index] = Datum::of_bytes(texts[index]);
  return make_array(arena, ElementType::builtin(oid::text), elements);
}

Datum make_array_of_arrays(Arena& arena, ElementType type, std::span<const Datum> arrays) {
  ArrayBuilder builder;
  std::optional<ArrayShape> common;
  for (const Datum value : arrays) {
    const ArrayShape shape = value.is_null() ? ArrayShape() : normalised(Array(value).shape());
    if (common && shape != *common) {
      throw SqlError(SqlState::array_subscript_error,
                     "multidimensional arrays must have array expressions with matching dimensions");
    }
    common = shape;
    if (shape.rank > 0) builder.add_array(value);
  }
  return builder.finish(arena, type);
}

Datum make_vector(Arena& arena, ElementType type, std::span<const Datum> elements) {
  // Unlike any other array, an empty vector keeps its dimension.
  ArrayShape shape;
  shape.push_back({static_cast<std::int32_t>(elements.size()), 0});
  return pack_array(arena, type, elements, shape);
}

void ArrayBuilder::add_array(Datum array) {
  if (array.is_null()) throw SqlError(SqlState::null_value_not_allowed, "cannot accumulate null arrays");
  const Array added(array);
  if (shape_.rank == 0) {
    if (added.empty()) throw SqlError(SqlState::array_subscript_error, "cannot accumulate empty arrays");
    shape_ = added.shape().stacked(1);
  } else if (added.shape() == shape_.inner()) {
    ++shape_[0].length;
  } else {
    throw SqlError(SqlState::array_subscript_error, "cannot accumulate arrays of different dimensionality");
  }
  for (const Datum element : added) elements_.add(element);
}

void ArrayBuilder::clear() {
  elements_.clear();
  shape_ = {};
}

Datum ArrayBuilder::finish(Arena& arena, ElementType type) const {
  return finish(arena, type, shape_.rank > 0 ? shape_ : ArrayShape::list(size()));
}

Datum ArrayBuilder::finish(Arena& arena, ElementType type, const ArrayShape& shape) const {
  const std::size_t packed_size = elements_.packed_size();
  const std::span<char> bytes = start_array(arena, type, normalised(shape), packed_size);
  elements_.write(bytes.last(packed_size).data());
  return Datum::of_bytes({bytes.data(), bytes.size()});
}

}  // namespace pgwisp
