#pragma once

#include "sql/context/routine_calls.h"
#include "types/builtin.h"

namespace pgwisp {

/// The built-in trigger function of this name. It lives in `arena`.
TriggerFunction& start_builtin_trigger(const Builtin& function, StatementContext& context, Arena& arena);

}  // namespace pgwisp
