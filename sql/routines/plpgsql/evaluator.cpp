#include "sql/routines/plpgsql/evaluator.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "runtime/interrupts.h"
#include "sql/routines/plpgsql/run/interpreter.h"
#include "sql/statements/snapshot_scope.h"

namespace pgwisp::plpgsql {
namespace {

/// A run takes its parameters once, and a row's columns each time.
bound::ExprPtr reading_columns(const bound::ExprPtr& expr) {
  check_stack_depth();
  if (const auto* input = expr->as<bound::Parameter>())
    return bound::make_expr(bound::Column{.number = input->index + 1}, expr->type, {}, expr->location);
  if (expr->args.empty()) return expr;
  bound::ExprList operands = expr->args;
  std::ranges::transform(operands, operands.begin(), reading_columns);
  return bound::with_args(*expr, std::move(operands));
}

}  // namespace

Evaluator::Evaluator(const bound::ExprList& expressions, RoutineContext& session) {
  bound::ExprList planned = expressions;
  for (bound::ExprPtr& expression : planned) {
    expression = reading_columns(expression);
    bound::contains(*expression, [&](const bound::Expr& part) {
      const auto* call = part.as<bound::Call>();
      const catalog::Routine* routine = call != nullptr ? &session.catalog().routine(call->function) : nullptr;
      const bool calls_routine = routine != nullptr && routine->builtin == nullptr;
      // Whatever makes a value of a user's type may have to check a domain.
      const bool may_check = part.type.oid >= oid::first_user_object && (call != nullptr || part.is<bound::Cast>());
      runs_user_code_ = runs_user_code_ || calls_routine || may_check;
      needs_snapshot_ = needs_snapshot_ || (calls_routine ? routine->volatility == Volatility::stable : may_check);
      return false;
    });
  }
  function_ = plan_row_function(planned, session, RunLength::many_statements);
}

void Evaluator::restart(RoutineContext& session) {
  epoch_ = ~std::uint64_t{0};
  arena_.reset();
  run_ = &RowEvaluator::start(*function_, session, arena_);
  epoch_ = session.control().epoch();
}

std::span<const Datum> Evaluator::evaluate_with_care(std::span<const Datum> inputs, Arena& scratch,
                                                     RoutineContext& session) {
  std::optional<storage::Snapshot> snapshot;
  std::optional<SnapshotScope> scope;
  if (needs_snapshot_ && session.routines().innermost->is_volatile())
    scope.emplace(session, snapshot.emplace(session.transaction()));
  if (is_running_) return RowEvaluator::start(*function_, session, scratch).evaluate(inputs);
  if (epoch_ != session.control().epoch()) restart(session);
  const Restored<bool> running(is_running_, true);
  return run_->evaluate(inputs);
}

}  // namespace pgwisp::plpgsql
