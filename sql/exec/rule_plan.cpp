#include "sql/exec/rule_plan.h"

#include <algorithm>

#include "runtime/interrupts.h"
#include "sql/context/notifications.h"
#include "sql/context/session_access.h"
#include "sql/exec/plan_body.h"
#include "sql/exec/write/own_snapshot.h"
#include "sql/plan/estimates.h"
#include "sql/plan/planner.h"

namespace pgwisp {
namespace {

/// Runs all the steps in its first call, and keeps the rows of the one that answers until then.
class RuleRun final : public Execution, public RowSink {
 public:
  RuleRun(const Plan& plan, std::span<const Datum> parameters, StatementContext& context, Arena& arena)
      : plan_(plan), parameters_(parameters), context_(context), arena_(arena) {}

  std::uint64_t run(RowSink& sink, std::uint64_t limit) override {
    if (!std::exchange(is_started_, true)) {
      for (const RulePlan::Step& step : plan_.by_rules->steps) run_step(step, sink);
    }
    std::uint64_t count = 0;
    for (; sent_ < rows_.size() && (limit == 0 || count < limit); ++count) {
      check_interrupts();
      sink.accept({&rows_[sent_++], 1});
    }
    return count;
  }

  std::uint64_t rows_written() const override { return rows_written_; }

  void accept(std::span<const Datum* const> rows) override {
    if (!keeps_rows_) return;
    for (const Datum* row : rows) rows_.push_back(copy_row({row, plan_.columns.size()}, arena_));
  }

 private:
  void run_step(const RulePlan::Step& step, RowSink& sink) {
    if (step.plan == nullptr) return context_.own_session().listener().notify(step.channel, step.payload);
    const OwnSnapshot snapshot(context_, storage::Snapshot::SameCommits{});
    Arena arena;
    Execution& execution = Execution::start(*step.plan, parameters_, context_, arena);
    RowSink* side = step.plan->returns_rows && !plan_.returns_rows ? sink.open_side_result(*step.plan) : nullptr;
    keeps_rows_ = step.answers;
    execution.run(side != nullptr ? *side : *this);
    if (step.answers) rows_written_ = execution.rows_written();
  }

  const Plan& plan_;
  std::span<const Datum> parameters_;
  StatementContext& context_;
  Arena& arena_;
  bool is_started_ = false;
  bool keeps_rows_ = false;
  std::vector<const Datum*> rows_;
  std::size_t sent_ = 0;
  std::uint64_t rows_written_ = 0;
};

}  // namespace

void RulePlan::lock_relations(StatementContext& context) const {
  for (const Step& step : steps) {
    if (step.plan != nullptr) pgwisp::lock_relations(*step.plan, context);
  }
}

void RulePlan::lock_partitions(std::span<const Datum> parameters, StatementContext& context) const {
  for (const Step& step : steps) {
    if (step.plan != nullptr) pgwisp::lock_partitions(*step.plan, parameters, context);
  }
}

bool RulePlan::is_outgrown(StatementContext& context) const {
  return std::ranges::any_of(
      steps, [&](const Step& step) { return step.plan != nullptr && pgwisp::is_outgrown(*step.plan, context); });
}

std::shared_ptr<const Plan> plan_rule_steps(const RewrittenQuery& rewritten, StatementContext& context) {
  const RuleSteps& made = *rewritten.by_rules;
  const auto rules = std::make_shared<RulePlan>();
  const auto whole = std::make_shared<Plan>();
  for (const RuleStep& step : made.steps) {
    // Where no query is left, nothing needs a privilege.
    const std::shared_ptr<const Plan> own =
        step.query != nullptr ? plan_query({step.query, rewritten.refusal}, context) : nullptr;
    whole->needs_parameters = whole->needs_parameters || (own != nullptr && own->needs_parameters);
    rules->steps.push_back({own, step.channel, step.payload, made.answering == rules->steps.size()});
  }
  plan::Planner planner(context);
  for (const Oid relation : made.written) planner.open_relation(relation, plan::RelationUse::write);
  whole->command = rewritten.query->command;
  whole->returns_rows = rewritten.query->returns_rows();
  whole->writes = true;
  whole->columns = result_columns(*rewritten.query);
  whole->body = std::make_shared<const PlanBody>(planner.finish(plan::single_row(), {}), context);
  whole->by_rules = rules;
  return whole;
}

Execution& start_rule_steps(const Plan& plan, std::span<const Datum> parameters, StatementContext& context,
                            Arena& arena) {
  return *arena.make<RuleRun>(plan, parameters, context, arena);
}

}  // namespace pgwisp
