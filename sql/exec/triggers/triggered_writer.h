#pragma once

#include "sql/exec/write/table_writer.h"

namespace pgwisp {

class Arena;
class PartitionGuard;
class StatementContext;
class StatementTriggers;
struct WritePlan;

/// Writes to a table's own store, and fires its row triggers around each write. Like the next, it lives in `arena`, and
/// takes null for no triggers.
TableWriter& start_triggered_writer(const WritePlan& plan, StatementTriggers* triggers, StatementContext& context,
                                    Arena& arena, PartitionGuard* guard, RowGuard* row_guard);
/// Hands a view's rows to its INSTEAD OF triggers.
TableWriter& start_instead_writer(StatementTriggers* triggers, Arena& arena);

}  // namespace pgwisp
