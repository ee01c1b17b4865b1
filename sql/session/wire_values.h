#pragma once

#include <optional>

#include "types/type.h"

namespace pgwisp {

class SessionState;

/// A parameter of Bind or an argument of FunctionCall, in `arena`. No bytes means NULL.
Datum read_wire_value(std::optional<std::string_view> bytes, std::int16_t format, Oid type, SessionState& session,
                      Arena& arena);

/// Raises 22023 unless it is 0 or 1.
void check_format_code(std::int16_t format);

}  // namespace pgwisp
