#include "sql/plan/barriers.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "sql/eval/function_info.h"
#include "sql/plan/expression_facts.h"

namespace pgwisp::plan {
namespace {

template <class... Nodes>
bool is_one_of(const bound::Expr& expr) {
  return (expr.is<Nodes>() || ...);
}

/// The node itself, whatever its operands are. A kind that is not listed here counts as leaking.
bool is_leakproof_node(const bound::Expr& expr, const Planner& planner) {
  const auto is_trusted = [&](Oid function) { return eval::describe_function(function, planner.context).leakproof; };
  if (const auto* call = expr.as<bound::Call>()) return is_trusted(call->function);
  if (const auto* list = expr.as<bound::ArrayCompare>()) return is_trusted(list->function);
  if (const auto* cast = expr.as<bound::Cast>()) return cast->method == bound::Cast::relabel;
  if (const auto* choice = expr.as<bound::Choice>()) return choice->kind == bound::Choice::coalesce;
  if (const auto* subscript = expr.as<bound::Subscript>()) return !subscript->assigns;
  // Sub-arrays of different shapes are an error.
  if (const auto* array = expr.as<bound::ArrayConstructor>()) return !array->of_arrays;
  return is_one_of<bound::Constant, bound::Parameter, bound::Register, bound::Subject, bound::Collate, bound::Logic,
                   bound::Test, bound::Distinct, bound::NullIf, bound::Case, bound::RowCompare, bound::RowConstructor,
                   bound::FieldSelect>(expr);
}

bool is_leakproof(const bound::Expr& expr, const Planner& planner) {
  return !bound::contains(expr, [&](const bound::Expr& part) {
    return !is_leakproof_node(part, planner) && bound::contains(part, is_one_of<bound::Register, bound::Subject>);
  });
}

}  // namespace

bool may_pass_barrier(const bound::Expr& condition, const JoinItem& item, const Planner& planner) {
  if (!is_one_of<bound::Call, bound::ArrayCompare>(condition) || !is_leakproof_node(condition, planner))
    return is_leakproof(condition, planner);
  // An operand that comes from outside, as in a join, has the same value whichever rows there are.
  return std::ranges::all_of(condition.args, [&](const ExprPtr& operand) {
    return is_leakproof(*operand, planner) ||
           (!reads_any(*operand, item.first, item.end) && !is_volatile(*operand, planner));
  });
}

}  // namespace pgwisp::plan
