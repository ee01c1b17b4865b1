#pragma once

#include "sql/plan/query_plan.h"

namespace pgwisp::plan {

/// As `choose_plan`, but small tables give their rows in the order of PostgreSQL's plan for a cursor, which is the one
/// that gives the first tenth of them soonest.
QueryPlan choose_cursor_plan(const bound::Query& query, StatementContext& context);

}  // namespace pgwisp::plan
