#pragma once

#include "sql/routines/call_types.h"
#include "sql/routines/plpgsql/body.h"

namespace pgwisp::plpgsql {

/// How much is checked before anything runs.
enum class Checks : std::uint8_t {
  structure,
  /// The syntax of all the SQL inside too.
  syntax,
  /// And what `plpgsql.extra_warnings` and `plpgsql.extra_errors` ask of a new routine.
  creation,
};

/// The locations of its errors are in the routine's source.
std::unique_ptr<Body> parse_body(const catalog::Routine& routine, const CallTypes& types, Checks checks,
                                 StatementContext& context);

}  // namespace pgwisp::plpgsql
