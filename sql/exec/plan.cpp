#include "sql/exec/plan.h"

#include <algorithm>
#include <cstdlib>

#include "base/sql_error.h"
#include "catalog/transaction.h"
#include "sql/bind/binder.h"
#include "sql/context/statement_context.h"
#include "sql/exec/instantiate.h"
#include "sql/exec/partitions/partition_filter.h"
#include "sql/exec/plan_body.h"
#include "sql/exec/plan_variants.h"
#include "sql/exec/rule_plan.h"
#include "sql/plan/estimates.h"
#include "storage/table.h"

namespace pgwisp {
namespace {

constexpr double outgrown_factor = 10;
/// How often PostgreSQL plans a statement with its values before it tries without.
constexpr std::int64_t custom_runs = 5;
/// Planning again costs little beside so many writes.
constexpr double fewest_outdating_changes = 50'000;

}  // namespace

Plan runnable_plan(const bound::Query& query, plan::QueryPlan chosen, StatementContext& context) {
  auto body = std::make_shared<const PlanBody>(std::move(chosen), context);
  return {query.command,
          query.returns_rows(),
          body->chosen.writes,
          result_columns(query),
          body,
          body->chosen.awaits_values ? std::make_shared<const bound::Query>(query) : nullptr,
          body->chosen.needs_parameters,
          body->chosen.gauges != nullptr ? std::make_shared<PlanVariants>(query, body->chosen.gauges) : nullptr,
          body->partition_filters.empty() ? nullptr : std::make_shared<const bound::Query>(query)};
}

PlanBody::PlanBody(plan::QueryPlan plan, StatementContext& context)
    : catalog(context.catalog().share()), chosen(std::move(plan)), output_count(chosen.outputs.size()) {
  exec::Compiler compiler(code, chosen, context);
  compiler.compile_prologue(chosen.early_calls);
  output_scratch = compiler.new_scratch();
  outputs = compiler.compile_list(chosen.outputs, output_scratch);
  if (chosen.root) {
    root = exec::instantiate(*chosen.root, compiler);
    compiler.prepare(*root);
  }
  for (const plan::SharedQueryPtr& table : chosen.writing_tables)
    writing_tables.emplace_back(compiler.shared_rows(*table))->prepare(compiler);
  compiler.drop_unused_subplans();
  partition_filters = std::move(compiler.partition_filters);
}

std::vector<ResultColumn> result_columns(const bound::Query& query) {
  std::vector<ResultColumn> columns(query.targets.size());
  std::ranges::transform(query.targets, columns.begin(), [](const bound::Target& target) {
    return ResultColumn{target.name, target.expr->type, target.origin_table, target.origin_column};
  });
  return columns;
}

std::shared_ptr<const Plan> plan_query(const RewrittenQuery& rewritten, StatementContext& context) {
  if (rewritten.by_rules != nullptr) return plan_rule_steps(rewritten, context);
  plan::QueryPlan chosen = plan::choose_plan(*rewritten.query, context);
  if (rewritten.refusal != nullptr) throw SqlError(*rewritten.refusal);
  return std::make_shared<const Plan>(runnable_plan(*rewritten.query, std::move(chosen), context));
}

namespace {

const Plan& plan_for_values(const Plan& plan, std::span<const Datum> parameters, StatementContext& context,
                            Arena& arena) {
  if (plan.variants != nullptr) {
    const Plan* variant = plan.variants->choose(parameters, context, arena);
    return variant != nullptr ? *variant : plan;
  }
  const bound::Query* query = plan.planned_for_each_run.get();
  return query == nullptr
             ? plan
             : *arena.make<Plan>(runnable_plan(*query, plan::choose_plan(*query, context, parameters), context));
}

/// Locks the partitions that the run may read, and gives a plan that has them as they now are.
const Plan& with_locked_partitions(const Plan& first, std::span<const Datum> parameters, StatementContext& context,
                                   Arena& arena) {
  const Plan* plan = &first;
  const auto locks = [&](const auto& filter) { return filter->lock(parameters, context); };
  while (!std::ranges::all_of(plan->body->partition_filters, locks)) {
    const bound::Query& query = *first.query_on_partitions;
    plan = arena.make<Plan>(runnable_plan(query, plan::choose_plan(query, context, parameters), context));
  }
  return *plan;
}

}  // namespace

const Plan& plan_for_run(const Plan& plan, std::span<const Datum> parameters, StatementContext& context, Arena& arena) {
  const Plan& chosen = plan_for_values(plan, parameters, context, arena);
  return chosen.query_on_partitions == nullptr ? chosen : with_locked_partitions(chosen, parameters, context, arena);
}

void lock_partitions(const Plan& plan, std::span<const Datum> parameters, StatementContext& context) {
  if (plan.by_rules != nullptr) return plan.by_rules->lock_partitions(parameters, context);
  if (plan.query_on_partitions == nullptr) return;
  Arena arena;
  with_locked_partitions(plan, parameters, context, arena);
}

void require_custom_plan(std::int64_t run, StatementContext& context) {
  const std::string mode = context.setting("plan_cache_mode");
  if (mode == "force_generic_plan" || (mode == "auto" && run > custom_runs)) throw no_arbiter();
}

void lock_relations(const Plan& plan, StatementContext& context) {
  if (plan.by_rules != nullptr) [[unlikely]]
    plan.by_rules->lock_relations(context);
  for (const plan::UsedRelation& used : plan.body->chosen.relations)
    context.catalog().lock_relation(used.relation->oid, plan::lock_mode_for(used.use));
}

bool uses_relation(const Plan& plan, Oid relation) {
  return std::ranges::any_of(plan.body->chosen.relations,
                             [&](const plan::UsedRelation& used) { return used.relation->oid == relation; });
}

bool is_outgrown(const Plan& plan, StatementContext& context) {
  if (std::ranges::any_of(plan.body->partition_filters, &exec::PartitionFilter::is_outgrown)) return true;
  if (plan.by_rules != nullptr) [[unlikely]]
    return plan.by_rules->is_outgrown(context);
  return std::ranges::any_of(plan.body->chosen.relations, [&](const plan::UsedRelation& used) {
    const double rows = plan::estimate_rows(catalog::StoreSet(*used.relation), context);
    if (rows > used.rows * outgrown_factor || rows * outgrown_factor < used.rows) return true;
    if (!used.changes) return false;
    const std::int64_t changes =
        std::abs(context.catalog().table_store(used.relation->store).changes() - *used.changes);
    return static_cast<double>(changes) > std::max(used.rows / 2, fewest_outdating_changes);
  });
}

}  // namespace pgwisp
