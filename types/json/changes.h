#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// A NULL key of a json object is 22004, as that of a jsonb object still is not.
inline constexpr Versions json_null_key_state = since(16);
/// jsonpath reads numbers such as 0x1F and 1_000.
inline constexpr Versions json_path_number_forms = since(16);
/// jsonpath has `.integer()`, `.date()` and their relatives, and `.double()` words its errors as they do.
inline constexpr Versions json_path_conversions = since(17);
/// `.datetime()` reads the abbreviation of a zone after a time.
inline constexpr Versions json_path_zone_names = since(17);
/// RETURNING refuses pseudo-types, and converts as an assignment does rather than as a cast.
inline constexpr Versions json_strict_returning = since(17);
/// A DEFAULT that has the RETURNING type already still gets its modifier.
inline constexpr Versions json_sized_defaults = since(18);
/// A bad precision or scale of `.decimal()` is an error that can be suppressed.
inline constexpr Versions json_path_silent_modifiers = since(18);
/// JSON's null is cast to the NULL of a number or a boolean.
inline constexpr Versions json_null_casts = since(18);

}  // namespace pgwisp::changes
