#pragma once

#include "sql/exec/operators/shared_rows.h"
#include "sql/exec/plan.h"

namespace pgwisp {

namespace catalog {
class Catalog;
}

/// The operators and code of a plan, or of expressions outside a query, which have no `root`.
struct PlanBody {
  PlanBody(plan::QueryPlan plan, StatementContext& context);

  /// What the code points into.
  std::shared_ptr<const catalog::Catalog> catalog;
  /// The subplans that nothing reads are null in it.
  plan::QueryPlan chosen;
  exec::OperatorPtr root;
  std::vector<std::shared_ptr<exec::SharedRows>> writing_tables;
  std::vector<std::shared_ptr<const exec::PartitionFilter>> partition_filters;
  eval::Code code;
  eval::Scratch output_scratch = 0;
  eval::Program outputs;
  std::size_t output_count = 0;
};

Plan runnable_plan(const bound::Query& query, plan::QueryPlan chosen, StatementContext& context);

}  // namespace pgwisp
