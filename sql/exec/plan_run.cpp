#include "sql/exec/plan_run.h"

#include <algorithm>
#include <ranges>

#include "sql/context/statement_context.h"
#include "sql/exec/plan_body.h"
#include "sql/exec/rule_plan.h"
#include "sql/exec/write/after_queue.h"

namespace pgwisp {
namespace {

class RowKeeper final : public RowSink {
 public:
  RowKeeper(std::size_t width, Arena& arena) : width_(width), arena_(arena) {}

  void accept(std::span<const Datum* const> batch) override {
    for (const Datum* row : batch) rows.append(copy_row({row, width_}, arena_), arena_);
  }

  exec::RowList rows;

 private:
  std::size_t width_;
  Arena& arena_;
};

}  // namespace

Execution& Execution::start(const Plan& plan, std::span<const Datum> parameters, StatementContext& context,
                            Arena& arena) {
  if (plan.by_rules != nullptr) [[unlikely]]
    return start_rule_steps(plan, parameters, context, arena);
  return *arena.make<PlanRun>(plan_for_run(plan, parameters, context, arena), parameters, context, arena);
}

PlanRun::PlanRun(const Plan& plan, std::span<const Datum> parameters, StatementContext& context, Arena& arena,
                 exec::RowCounters* counters)
    : plan_(plan), body_(*plan.body), run_(body_.code, parameters, context, arena) {
  run_.row_counters = counters;
  root_ = &body_.root->open(run_);
}

std::uint64_t PlanRun::run(RowSink& sink, std::uint64_t limit) {
  if (plan_.command == bound::Command::select && body_.writing_tables.empty()) return pull(sink, limit);
  if (!is_started_) {
    if (!plan_.returns_rows) return write(sink);
    // Nobody gets a row before the constraints and triggers have had their say.
    RowKeeper keeper(body_.output_count, run_.arena());
    write(keeper);
    unsent_ = keeper.rows.first;
  }
  return replay(sink, limit);
}

std::uint64_t PlanRun::pull(RowSink& sink, std::uint64_t limit) {
  if (is_finished_) return 0;
  if (!std::exchange(is_started_, true)) root_->start();
  if (limit == 0 && body_.outputs.steps.empty() && plan_.returns_rows) {
    is_finished_ = true;
    return root_->drain(run_, body_.outputs.result, body_.output_count, sink);
  }
  Arena& scratch = run_.scratch(body_.output_scratch);
  std::uint64_t count = 0;
  while (root_->next()) {
    if (plan_.returns_rows) {
      scratch.reset();
      const Datum* const row = &run_.evaluate(body_.outputs);
      if constexpr (checks_invariants) std::for_each_n(row, body_.output_count, exec::assert_set);
      sink.accept({&row, 1});
    }
    if (++count == limit) return count;
  }
  is_finished_ = true;
  return count;
}

std::uint64_t PlanRun::write(RowSink& sink) {
  StatementContext& context = run_.context();
  const AfterQueue::Mark mark = context.after_queue().begin_statement();
  rows_written_ = pull(sink, 0);
  for (const std::shared_ptr<exec::SharedRows>& table : body_.writing_tables | std::views::reverse) table->finish(run_);
  context.after_queue().finish_statement(mark, context);
  return plan_.returns_rows ? rows_written_ : 0;
}

std::uint64_t PlanRun::replay(RowSink& sink, std::uint64_t limit) {
  std::uint64_t count = 0;
  for (; unsent_ != nullptr && (limit == 0 || count < limit); ++count) {
    check_interrupts();
    sink.accept({&std::exchange(unsent_, unsent_->next)->row, 1});
  }
  return count;
}

}  // namespace pgwisp
