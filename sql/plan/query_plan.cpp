#include "sql/plan/query_plan.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/plan/block_path.h"
#include "sql/plan/lower/scope.h"
#include "sql/rewrite/query_privileges.h"

namespace pgwisp::plan {
namespace {

/// In the units of a path's cost.
constexpr double cost_of_planning = 1000;

/// pg_dump restricts views, so that a table which is swapped for one cannot run its owner's code.
void refuse_restricted_views(std::span<const UsedRelation> relations, const StatementContext& context) {
  const auto view = std::ranges::find(relations, catalog::RelationKind::view,
                                      [](const UsedRelation& used) { return used.relation->kind; });
  if (view == relations.end()) return;
  if (ascii::to_lower(context.setting("restrict_nonsystem_relation_kind")).find("view") == std::string::npos) return;
  throw SqlError(SqlState::object_not_in_prerequisite_state, "access to non-system view \"{}\" is restricted",
                 view->relation->name);
}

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
  const Block block = Scope(planner, query, nullptr).lower_query();
  refuse_restricted_views(planner.relations, context);
  if (!parameters) require_query_privileges(query, context.catalog());
  const Path path = block_path(block, planner);
  refuse_unequal_full_joins(planner);
  QueryPlan plan = planner.finish(path.root, block.outputs);
  plan.awaits_values = planner.use_of_values == UseOfValues::finds_arbiter ||
                       (planner.use_of_values == UseOfValues::may_find_index && path.cost > cost_of_planning);
  return plan;
}

}  // namespace pgwisp::plan
