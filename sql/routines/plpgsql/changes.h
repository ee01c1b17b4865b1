#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// A declared cursor's variable starts as NULL, rather than with its own name.
inline constexpr Versions unnamed_cursor_variables = since(16);
/// GET DIAGNOSTICS has PG_ROUTINE_OID.
inline constexpr Versions routine_oid_item = since(16);
/// %TYPE and %ROWTYPE may be followed by the marks of an array. %TYPE takes no type's name, and says what is missing.
inline constexpr Versions arrays_of_copied_types = since(17);
/// A cursor's argument may be named with `=>`.
inline constexpr Versions cursor_argument_arrows = since(18);
/// An error's context says "PL/pgSQL expression" for "SQL expression".
inline constexpr Versions plpgsql_expression_context = since(18);

}  // namespace pgwisp::changes
