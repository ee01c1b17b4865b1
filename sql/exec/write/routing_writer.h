#pragma once

#include "sql/exec/write/table_writer.h"

namespace pgwisp {

class Arena;
class StatementContext;
class StatementTriggers;
struct RelationWritePlan;

/// Passes each row of a relation with several stores to the writer of the right one, with that one's columns,
/// and holds a partition's rows to its bounds. It locks a table as the first row goes there.
/// `triggers` are the relation's own, or null. It lives in `arena`.
TableWriter& start_routing_writer(const RelationWritePlan& plan, StatementTriggers* triggers, StatementContext& context,
                                  Arena& arena, RowGuard* guard);

}  // namespace pgwisp
