#include "types/geometry/subscripts.h"

#include "base/sql_error.h"
#include "types/geometry/shapes.h"

namespace pgwisp::geometry {
namespace {

/// Empty if the subscript is out of range.
std::string_view bytes_of_part(Oid type, Datum shape, std::int64_t subscript) {
  const std::int64_t size = part_type(type) == oid::float8 ? sizeof(double) : sizeof(Point);
  if (subscript < 0 || subscript >= std::ssize(shape.bytes()) / size) return {};
  return shape.bytes().substr(subscript * size, size);
}

}  // namespace

Oid part_type(Oid shape) {
  if (shape == Point::type_oid || shape == Line::type_oid) return oid::float8;
  return shape == Box::type_oid || shape == Segment::type_oid ? Point::type_oid : oid::none;
}

Datum part_of(Oid type, Datum shape, std::int64_t subscript) {
  const std::string_view bytes = bytes_of_part(type, shape, subscript);
  if (bytes.empty()) return Datum::null();
  return part_type(type) == oid::float8 ? Datum::of_double(load<double>(bytes.data())) : Datum::of_bytes(bytes);
}

Datum with_part(Arena& arena, Oid type, Datum shape, std::int64_t subscript, Datum part) {
  const std::string_view old = bytes_of_part(type, shape, subscript);
  if (old.empty()) throw SqlError(SqlState::array_subscript_error, "array subscript out of range");
  char* copy = arena.allocate(shape.bytes().size());
  shape.bytes().copy(copy, shape.bytes().size());
  char* place = copy + (old.data() - shape.bytes().data());
  part_type(type) == oid::float8 ? store(place, part.real()) : store(place, Point::from(part));
  return shape.moved_to(copy);
}

}  // namespace pgwisp::geometry
