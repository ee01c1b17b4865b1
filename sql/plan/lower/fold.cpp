#include <algorithm>

#include "sql/exec/expression/run.h"
#include "sql/plan/lower/scope.h"
#include "sql/statement_context.h"

namespace pgwisp::plan {
namespace {

using bound::Expr;

bool is_constant(const ExprPtr& expr) { return expr->is<bound::Constant>(); }
bool is_null(const ExprPtr& expr) { return is_constant(expr) && expr->as<bound::Constant>()->value.get().is_null(); }

/// Whether the node's value depends on nothing but its operands, which are all constants.
bool is_computable(const Expr& expr, StatementContext& context) {
  const auto is_immutable = [&](Oid function) {
    return exec::describe_function(function, context).volatility == Volatility::immutable;
  };
  if (expr.is<bound::Distinct>() || expr.is<bound::NullIf>() || expr.is<bound::RowCompare>()) {
    return std::ranges::all_of(expr.args, [&](const ExprPtr& call) { return is_computable(*call, context); });
  }
  if (!std::ranges::all_of(expr.args, is_constant)) return false;
  if (const auto* call = expr.as<bound::Call>()) return is_immutable(call->function);
  if (const auto* compare = expr.as<bound::ArrayCompare>()) return is_immutable(compare->function);
  return !expr.is<bound::Cast>();
}

ExprPtr compute(const Expr& expr, StatementContext& context) {
  exec::Code code;
  exec::Compiler compiler(code, context, 0, {}, false);
  const exec::Program program = compiler.compile(expr, exec::lasting_scratch);
  Arena arena;
  exec::Run run(code, {}, context, arena);
  return bound::make_constant(run.evaluate(program), expr.type);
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
      exec::describe_function(call->function, planner.context).strict) {
    return bound::make_constant(Datum::null(), expr->type);
  }
  return is_computable(*expr, planner.context) ? compute(*expr, planner.context) : expr;
}

}  // namespace pgwisp::plan
