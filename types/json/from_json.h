#pragma once

#include "types/json/jsonb.h"
#include "types/type.h"

namespace pgwisp {

/// A jsonb value, or NULL, as a value of any type: an array or a row is filled from its parts, and any other type reads
/// its text. With `omits_quotes` every type reads the text, and that of a string has no quotes.
Datum value_from_jsonb(CallContext& context, Arena& arena, Datum jsonb, const Type& type, std::int32_t typmod,
                       bool omits_quotes);

}  // namespace pgwisp
