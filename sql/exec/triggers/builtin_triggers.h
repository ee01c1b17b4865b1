#pragma once

#include "sql/context/routine_calls.h"

namespace pgwisp {

/// The built-in trigger function of this name. It lives in `arena`.
TriggerFunction& start_builtin_trigger(std::string_view name, StatementContext& context, Arena& arena);

}  // namespace pgwisp
