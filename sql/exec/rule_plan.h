#pragma once

#include "sql/exec/execution.h"
#include "sql/exec/plan.h"

namespace pgwisp {

/// The plans of the statements that rules have made of a write.
struct RulePlan {
  struct Step {
    /// Null for a NOTIFY.
    std::shared_ptr<const Plan> plan;
    std::string channel;
    std::string payload;
    /// It gives the statement's count and its rows.
    bool answers = false;
  };
  std::vector<Step> steps;

  void lock_relations(StatementContext& context) const;
  void lock_partitions(std::span<const Datum> parameters, StatementContext& context) const;
  bool is_outgrown(StatementContext& context) const;
};

/// For a query that has `by_rules`.
std::shared_ptr<const Plan> plan_rule_steps(const RewrittenQuery& rewritten, StatementContext& context);
Execution& start_rule_steps(const Plan& plan, std::span<const Datum> parameters, StatementContext& context,
                            Arena& arena);

}  // namespace pgwisp
