#include "sql/plan/query_plan.h"

#include "base/sql_error.h"
#include "sql/context/statement_context.h"
#include "sql/plan/block_path.h"
#include "sql/plan/lower/scope.h"

namespace pgwisp::plan {
namespace {

/// In the units of a path's cost.
constexpr double cost_of_planning = 1000;

void refuse_unequal_full_joins(const Planner& planner) {
  for (const UnequalFullJoin& join : planner.unequal_full_joins) {
    if (!join.is_planned || join.is_reduced) continue;
    throw SqlError(SqlState::feature_not_supported,
                   "FULL JOIN is only supported with merge-joinable or hash-joinable join conditions");
  }
}

}  // namespace

QueryPlan choose_plan(const bound::Query& query, StatementContext& context,
                      std::optional<std::span<const Datum>> parameters) {
  Planner planner(context);
  planner.parameters = parameters;
  planner.enabled = PlanMethods::of(context.settings());
  const Block block = Scope(planner, query, nullptr).lower_query();
  const Path path = block_path(block, planner);
  refuse_unequal_full_joins(planner);
  QueryPlan plan = planner.finish(path.root, block.outputs);
  plan.awaits_values = planner.use_of_values == UseOfValues::finds_arbiter ||
                       (planner.use_of_values == UseOfValues::may_find_index && path.cost > cost_of_planning);
  return plan;
}

}  // namespace pgwisp::plan
