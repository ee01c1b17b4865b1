#pragma once

#include "types/datum.h"
#include "types/oid.h"

/// Some shapes can be subscripted like arrays of a fixed length, counted from 0: a point or a line as its numbers, and
/// a box or a segment as its two points. No value here is NULL.
namespace pgwisp::geometry {

/// None if the type has no such parts.
Oid part_type(Oid shape);
/// NULL if there is no such part.
Datum part_of(Oid type, Datum shape, std::int64_t subscript);
/// Raises 2202E if there is no such part. The corners of a box are not put in order again.
Datum with_part(Arena& arena, Oid type, Datum shape, std::int64_t subscript, Datum part);

}  // namespace pgwisp::geometry
