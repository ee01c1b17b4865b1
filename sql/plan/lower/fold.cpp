#include <algorithm>

#include "base/sql_error.h"
#include "catalog/bound/walk.h"
#include "sql/bind/binder.h"
#include "sql/context/statement_context.h"
#include "sql/eval/run.h"
#include "sql/plan/lower/scope.h"

namespace pgwisp::plan {
namespace {

using bound::Expr;

bool is_constant(const ExprPtr& expr) { return expr->is<bound::Constant>(); }
bool is_null(const ExprPtr& expr) { return is_constant(expr) && expr->as<bound::Constant>()->value.get().is_null(); }

/// Whether a cast heeds no setting, and runs nothing that a user wrote.
bool is_plain_conversion(const Expr& cast, StatementContext& context) {
  const auto is_users = [](const Expr& part) {
    const auto* call = part.as<bound::Call>();
    return part.type.oid >= oid::first_user_object || part.node == bound::Node(bound::Cast{bound::Cast::domain}) ||
           (call != nullptr && eval::is_user_function(call->function));
  };
  return !bound::contains(cast, is_users) && volatility_of(cast, context) == Volatility::immutable;
}

/// When a value can be known, from the soonest to the latest.
enum class Known : std::uint8_t { now, as_run_begins, later };

Known when_known(Oid function, const Planner& planner) {
  if (eval::describe_function(function, planner.context).volatility != Volatility::immutable) return Known::later;
  return eval::is_user_function(function) && !planner.parameters ? Known::as_run_begins : Known::now;
}

Known when_known(const Expr& expr, const Planner& planner) {
  if (const auto* cast = expr.as<bound::Cast>(); cast != nullptr && cast->method != bound::Cast::relabel)
    return is_constant(expr.args[0]) && is_plain_conversion(expr, planner.context) ? Known::now : Known::later;
  const bool wraps_calls = expr.is<bound::Distinct>() || expr.is<bound::NullIf>() || expr.is<bound::RowCompare>();
  Known latest = Known::now;
  for (const ExprPtr& operand : expr.args) {
    if (wraps_calls) {
      latest = std::max(latest, when_known(*operand, planner));
    } else if (!is_constant(operand)) {
      if (!planner.deferred_constants.contains(operand)) return Known::later;
      latest = Known::as_run_begins;
    }
  }
  if (const auto* call = expr.as<bound::Call>()) return std::max(latest, when_known(call->function, planner));
  if (const auto* compare = expr.as<bound::ArrayCompare>())
    return std::max(latest, when_known(compare->function, planner));
  return latest;
}

ExprPtr compute(const Expr& expr, StatementContext& context) {
  eval::Code code;
  eval::ExpressionCompiler compiler(code, context, 0, eval::Steadiness::immutable_builtins);
  const eval::Program program = compiler.compile(expr, eval::lasting_scratch);
  Arena arena;
  eval::Run run(code, {}, context, arena);
  return bound::make_constant(run.evaluate(program), expr.type);
}

ExprPtr compute_unless_it_fails(const ExprPtr& expr, StatementContext& context) {
  try {
    return compute(*expr, context);
  } catch (const SqlError& error) {
    if (!sql_state_code(error.state()).starts_with("22")) throw;  // not a fault of the values
    return expr;
  }
}

void defer(const ExprPtr& expr, Planner& planner) {
  planner.deferred_constants.insert(expr);
  const auto* call = expr->as<bound::Call>();
  if (call != nullptr && eval::is_user_function(call->function) && !planner.is_guarded && !planner.outlasts_statements)
    planner.early_calls.push_back(expr);
}

}  // namespace

ExprPtr fold(const ExprPtr& expr, Planner& planner) {
  const auto* cast = expr->as<bound::Cast>();
  if ((expr->is<bound::Collate>() || (cast != nullptr && cast->method == bound::Cast::relabel)) &&
      is_constant(expr->args[0])) {
    return bound::make_expr(expr->args[0]->node, expr->type);
  }
  const auto* call = expr->as<bound::Call>();
  if (call != nullptr && std::ranges::any_of(expr->args, is_null) &&
      eval::describe_function(call->function, planner.context).strict) {
    return bound::make_constant(Datum::null(), expr->type);
  }
  const Known known = when_known(*expr, planner);
  if (known == Known::as_run_begins) defer(expr, planner);
  if (known != Known::now) return expr;
  return planner.is_guarded ? compute_unless_it_fails(expr, planner.context) : compute(*expr, planner.context);
}

}  // namespace pgwisp::plan
