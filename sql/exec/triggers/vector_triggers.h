#pragma once

#include "sql/context/routine_calls.h"
#include "types/builtin.h"

namespace pgwisp {

class StatementContext;

/// `tsvector_update_trigger` or `tsvector_update_trigger_column`, which then lives in `arena`; null for any other
/// function. It leaves a row alone unless the statement assigns one of its texts.
TriggerFunction* start_vector_trigger(const Builtin& function, std::span<const int> updated_columns,
                                      StatementContext& context, Arena& arena);

}  // namespace pgwisp
