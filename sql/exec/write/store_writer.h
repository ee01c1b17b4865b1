#pragma once

#include "sql/exec/write/partition_guard.h"
#include "sql/exec/write/table_writer.h"
#include "sql/exec/write/write_plan.h"

namespace pgwisp {

/// Writes to one table's own store and indexes, and enforces its constraints. It lives in `arena`. Only a partition or
/// a child has a `guard`, and only a write under policies a `row_guard`.
TableWriter& start_store_writer(const WritePlan& plan, StatementContext& context, Arena& arena, PartitionGuard* guard,
                                RowGuard* row_guard);

}  // namespace pgwisp
