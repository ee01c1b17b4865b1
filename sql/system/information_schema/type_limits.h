#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "types/oid.h"

/// The SQL standard's measures of a built-in type with a modifier. Each is absent for a type that has no such.
namespace pgwisp::type_limits {

using Limit = std::optional<std::int32_t>;

Limit character_length(Oid type, std::int32_t typmod);
Limit octet_length(Oid type, std::int32_t typmod);
Limit numeric_precision(Oid type, std::int32_t typmod);
Limit numeric_radix(Oid type, std::int32_t typmod);
Limit numeric_scale(Oid type, std::int32_t typmod);
Limit datetime_precision(Oid type, std::int32_t typmod);
/// Such as "DAY TO SECOND(2)".
std::optional<std::string> interval_fields(Oid type, std::int32_t typmod);

}  // namespace pgwisp::type_limits
