#include "sql/plan/query_plan.h"

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/plan/block_path.h"
#include "sql/plan/facts/estimator.h"
#include "sql/plan/lower/scope.h"
#include "storage/table.h"

namespace pgwisp::plan {
namespace {

/// In the units of a path's cost.
constexpr double cost_of_planning = 1000;
constexpr int most_inlined_calls = 1000;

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

}  // namespace

QueryPlan choose_plan(const bound::Query& query, StatementContext& context,
                      std::optional<std::span<const Datum>> parameters, std::optional<LikelyValues> likely) {
  Planner planner(context);
  planner.knowledge.likely = likely;
  planner.parameters = parameters;
  planner.inlined.allowance = most_inlined_calls;
  planner.enabled = PlanMethods::of(context.settings());
  const Block block = Scope(planner, query, nullptr).lower_query();
  const Path path = block_path(block, planner);
  refuse_unequal_full_joins(planner);
  QueryPlan plan = planner.finish(path.root, block.outputs);
  plan.awaits_values = planner.use_of_values == UseOfValues::finds_arbiter ||
                       (planner.use_of_values == UseOfValues::may_find_index && path.cost > cost_of_planning);
  note_assumptions(plan, path.cost, planner);
  return plan;
}

}  // namespace pgwisp::plan
