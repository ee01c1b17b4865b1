#include "sql/plan/plan.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/bind/binder.h"
#include "sql/context/statement_context.h"
#include "sql/plan/block_path.h"
#include "sql/plan/estimates.h"
#include "sql/plan/lower/scope.h"
#include "sql/plan/plan_body.h"
#include "sql/rewrite/query_privileges.h"

namespace pgwisp {
namespace {

constexpr double outgrown_factor = 10;
/// In the units of a path's cost.
constexpr double cost_of_planning = 1000;
/// How often PostgreSQL plans a statement with its values before it tries without.
constexpr std::int64_t custom_runs = 5;

/// pg_dump restricts views, so that a table which is swapped for one cannot run its owner's code.
void refuse_restricted_views(std::span<const plan::UsedRelation> relations, const StatementContext& context) {
  const auto view = std::ranges::find(relations, catalog::RelationKind::view,
                                      [](const plan::UsedRelation& used) { return used.relation->kind; });
  if (view == relations.end()) return;
  if (ascii::to_lower(context.setting("restrict_nonsystem_relation_kind")).find("view") == std::string::npos) return;
  throw SqlError(SqlState::object_not_in_prerequisite_state, "access to non-system view \"{}\" is restricted",
                 view->relation->name);
}

void refuse_unequal_full_joins(const plan::Planner& planner) {
  for (const plan::UnequalFullJoin& join : planner.unequal_full_joins) {
    if (!join.is_planned || join.is_reduced) continue;
    throw SqlError(SqlState::feature_not_supported,
                   "FULL JOIN is only supported with merge-joinable or hash-joinable join conditions");
  }
}

Plan plan_with(const bound::Query& query, plan::Planner& planner) {
  const plan::Block block = plan::Scope(planner, query, nullptr).lower_query();
  refuse_restricted_views(planner.relations, planner.context);
  if (!planner.parameters) require_query_privileges(query, planner.context.catalog());
  const plan::Path path = plan::block_path(block, planner);
  refuse_unequal_full_joins(planner);
  const bool awaits_values =
      planner.use_of_values == plan::UseOfValues::finds_arbiter ||
      (planner.use_of_values == plan::UseOfValues::may_find_index && path.cost > cost_of_planning);
  return {query.command,
          query.returns_rows(),
          planner.writes,
          result_columns(query),
          std::make_shared<const PlanBody>(planner, path.root, block.outputs),
          awaits_values ? std::make_shared<const bound::Query>(query) : nullptr,
          planner.needs_parameters};
}

}  // namespace

PlanBody::PlanBody(plan::Planner& planner, exec::OperatorPtr top, const bound::ExprList& values)
    : catalog(planner.context.catalog().share()),
      root(std::move(top)),
      subplans(std::move(planner.subplans)),
      writing_tables(std::move(planner.writing_tables)),
      relations(std::move(planner.relations)),
      output_count(values.size()) {
  exec::Compiler compiler(code, planner.context, planner.next_register(), subplans, planner.steadiness());
  compiler.compile_prologue(planner.early_calls);
  output_scratch = compiler.new_scratch();
  outputs = compiler.compile_list(values, output_scratch);
  if (root) compiler.prepare(*root);
  for (const std::shared_ptr<exec::SharedRows>& table : writing_tables) table->prepare(compiler);
}

std::vector<ResultColumn> result_columns(const bound::Query& query) {
  std::vector<ResultColumn> columns(query.targets.size());
  std::ranges::transform(query.targets, columns.begin(), [](const bound::Target& target) {
    return ResultColumn{target.name, target.expr->type, target.origin_table, target.origin_column};
  });
  return columns;
}

std::shared_ptr<const Plan> plan_query(const bound::Query& query, StatementContext& context) {
  plan::Planner planner(context);
  return std::make_shared<const Plan>(plan_with(query, planner));
}

const Plan& plan_for_run(const Plan& plan, std::span<const Datum> parameters, StatementContext& context, Arena& arena) {
  if (plan.planned_for_each_run == nullptr) return plan;
  plan::Planner planner(context);
  planner.parameters = parameters;
  return *arena.make<Plan>(plan_with(*plan.planned_for_each_run, planner));
}

void require_custom_plan(std::int64_t run, StatementContext& context) {
  const std::string mode = context.setting("plan_cache_mode");
  if (mode == "force_generic_plan" || (mode == "auto" && run > custom_runs)) throw no_arbiter();
}

void lock_relations(const Plan& plan, StatementContext& context) {
  for (const plan::UsedRelation& used : plan.body->relations)
    context.catalog().lock_relation(used.relation->oid, plan::lock_mode_for(used.use));
}

bool is_outgrown(const Plan& plan, StatementContext& context) {
  return std::ranges::any_of(plan.body->relations, [&](const plan::UsedRelation& used) {
    const double rows = plan::estimate_rows(*used.relation, context);
    return rows > used.rows * outgrown_factor || rows * outgrown_factor < used.rows;
  });
}

}  // namespace pgwisp
