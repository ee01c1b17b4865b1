#pragma once

#include "sql/context/routine_calls.h"
#include "types/builtin.h"

namespace pgwisp {

/// As `TriggerFunction::call` gives it.
using TriggerResult = std::optional<std::span<const Datum>>;

/// What a built-in trigger function is called with. It has no SQL parameters: take the frame, and ask `firing_of`.
struct TriggerFiring {
  const TriggerCall& call;
  /// To begin with, the row with which a BEFORE trigger lets the event go on. Another may lie in the frame's arena.
  TriggerResult result;
};

/// Raises an error, in the function's name, unless a trigger made the call.
TriggerFiring& firing_of(CallFrame& frame, std::string_view function);

/// The built-in trigger function of this name. It lives in `arena`.
TriggerFunction& start_builtin_trigger(const Builtin& function, StatementContext& context, Arena& arena);

}  // namespace pgwisp
