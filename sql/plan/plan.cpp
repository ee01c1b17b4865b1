#include "sql/plan/plan.h"

#include <algorithm>

#include "catalog/transaction.h"
#include "sql/ddl/access/query_privileges.h"
#include "sql/plan/block_path.h"
#include "sql/plan/estimates.h"
#include "sql/plan/lower/scope.h"
#include "sql/plan/plan_body.h"
#include "sql/statement_context.h"

namespace pgwisp {
namespace {

constexpr double outgrown_factor = 10;

}  // namespace

PlanBody::PlanBody(plan::Planner& planner, exec::OperatorPtr top, const bound::ExprList& values)
    : catalog(planner.context.catalog().share()),
      root(std::move(top)),
      subplans(std::move(planner.subplans)),
      writing_tables(std::move(planner.writing_tables)),
      relations(std::move(planner.relations)),
      output_count(values.size()) {
  exec::Compiler compiler(code, planner.context, planner.next_register(), subplans, planner.volatile_calls == 0);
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
  const plan::Block block = plan::Scope(planner, query, nullptr).lower_query();
  require_query_privileges(query, context.catalog());
  const plan::Path path = plan::block_path(block, planner);
  return std::make_shared<const Plan>(Plan{query.command, query.returns_rows(), planner.writes, result_columns(query),
                                           std::make_shared<const PlanBody>(planner, path.root, block.outputs)});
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
