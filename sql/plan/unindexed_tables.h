#pragma once

#include "sql/plan/query_plan.h"

namespace pgwisp::plan {

/// As `choose_plan`, but it reads a whole table only where no index can serve, however small the table is.
QueryPlan choose_indexed_plan(const bound::Query& query, StatementContext& context, std::span<const Datum> parameters);

/// Adds the tables that a plan reads whole, or through an index that gives it only their order.
void add_scanned_tables(const QueryPlan& plan, std::vector<const catalog::Relation*>& tables);

}  // namespace pgwisp::plan
