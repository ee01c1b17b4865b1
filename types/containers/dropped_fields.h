#pragma once

#include "types/type.h"

/// Records are compared and hashed with no catalog, so a value that outlasts a field of its type must be made again.
namespace pgwisp {

/// The value, which may be NULL, as its type would make it today. It lies in the arena or borrows from the argument.
Datum without_dropped_fields(Arena& arena, CallContext& context, Oid type, Datum value);

}  // namespace pgwisp
