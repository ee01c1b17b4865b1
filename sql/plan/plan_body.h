#pragma once

#include "sql/plan/plan.h"
#include "sql/plan/planner.h"

namespace pgwisp {

namespace catalog {
class Catalog;
}

/// The operators and code of a plan, or of expressions outside a query, which have no `root`.
struct PlanBody {
  /// Takes over what the planner has gathered, and compiles `root` and `outputs`.
  PlanBody(plan::Planner& planner, exec::OperatorPtr root, const bound::ExprList& outputs);

  /// What the code points into.
  std::shared_ptr<const catalog::Catalog> catalog;
  exec::OperatorPtr root;
  std::vector<std::shared_ptr<exec::Subplan>> subplans;
  std::vector<std::shared_ptr<exec::SharedRows>> writing_tables;
  std::vector<plan::UsedRelation> relations;
  exec::Code code;
  exec::Scratch output_scratch = 0;
  exec::Program outputs;
  std::size_t output_count = 0;
};

}  // namespace pgwisp
