#include "sql/plan/query_plan.h"

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/plan/block_path.h"
#include "sql/plan/cursor_plan.h"
#include "sql/plan/disturbance.h"
#include "sql/plan/facts/estimator.h"
#include "sql/plan/lower/scope.h"
#include "sql/plan/unindexed_tables.h"
#include "storage/table.h"

namespace pgwisp::plan {
namespace {

/// In the units of a path's cost.
constexpr double cost_of_planning = 1000;
constexpr int most_inlined_calls = 1000;
/// The default of `cursor_tuple_fraction`.
constexpr double share_fetched_first = 0.1;

void refuse_unequal_full_joins(const Planner& planner) {
  for (const UnequalFullJoin& join : planner.unequal_full_joins) {
    if (!join.is_planned || join.is_reduced) continue;
    throw SqlError(SqlState::feature_not_supported,
                   "FULL JOIN is only supported with merge-joinable or hash-joinable join conditions");
  }
}

/// Notes what may call for another plan later.
void note_assumptions(QueryPlan& plan, double cost, const Planner& planner) {
  Estimator* estimator = planner.knowledge.estimator.get();
  if (estimator == nullptr || planner.parameters || planner.knowledge.likely || plan.awaits_values) return;
  plan.gauges = estimator->gauges(cost);
  for (UsedRelation& used : plan.relations) {
    if (used.relation->store != storage::no_store && estimator->has_relied_on(*used.relation))
      used.changes = planner.context.catalog().table_store(used.relation->store).changes();
  }
}

QueryPlan plan_with(Planner& planner, const bound::Query& query, PlanMethods methods, bool is_for_cursor = false) {
  planner.inlined.allowance = most_inlined_calls;
  planner.enabled = methods;
  const Block block = Scope(planner, query, nullptr).lower_query();
  Path path = block_path(block, planner);
  if (is_for_cursor && path.presumed_rows > 0 && !block.has_limit())
    path = block_path(block, planner, path.presumed_rows * share_fetched_first);
  path = seen(std::move(path), block, planner);
  refuse_unequal_full_joins(planner);
  QueryPlan plan = planner.finish(path.root, block.outputs);
  plan.awaits_values = planner.use_of_values == UseOfValues::finds_arbiter ||
                       (planner.use_of_values == UseOfValues::may_find_index && path.cost > cost_of_planning);
  note_assumptions(plan, path.cost, planner);
  return plan;
}

}  // namespace

QueryPlan choose_plan(const bound::Query& query, StatementContext& context,
                      std::optional<std::span<const Datum>> parameters, std::optional<LikelyValues> likely) {
  Planner planner(context);
  planner.knowledge.likely = likely;
  planner.parameters = parameters;
  return plan_with(planner, query, PlanMethods::of(context.settings()));
}

QueryPlan choose_cursor_plan(const bound::Query& query, StatementContext& context) {
  Planner planner(context);
  return plan_with(planner, query, PlanMethods::of(context.settings()), true);
}

QueryPlan choose_indexed_plan(const bound::Query& query, StatementContext& context, std::span<const Datum> parameters) {
  Planner planner(context);
  planner.parameters = parameters;
  return plan_with(planner, query, {.seqscan = false});
}

}  // namespace pgwisp::plan
