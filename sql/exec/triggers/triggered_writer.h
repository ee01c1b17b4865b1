#pragma once

#include "sql/exec/write/table_writer.h"

namespace pgwisp {

class StatementTriggers;

/// A writer that fires the row triggers around each write. Where a trigger refuses a row, the write is `done` or
/// `inserted`, but gives no row. It lives in `arena`.
TableWriter& start_triggered_writer(const WritePlan& plan, StatementTriggers& triggers, StatementContext& context,
                                    Arena& arena);

}  // namespace pgwisp
