#include "sql/plan/expression_facts.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "sql/bind/strictness.h"
#include "sql/context/statement_context.h"
#include "sql/eval/key_order.h"

namespace pgwisp::plan {

using bound::Expr;

ExprPtr register_expr(Slot slot, const bound::ValueType& type) { return bound::make_expr(bound::Register{slot}, type); }

Slot register_of(const Expr& expr) {
  const auto* held = bound::unlabelled(expr).as<bound::Register>();
  return held == nullptr ? -1 : held->index;
}

void collect_registers(const Expr& expr, SlotList& registers) {
  bound::contains(expr, [&](const Expr& part) {
    if (const auto* held = part.as<bound::Register>()) registers.push_back(held->index);
    return false;
  });
}

bool reads_any(const Expr& expr, Slot first, Slot end) {
  return bound::contains(expr, [=](const Expr& part) {
    const auto* held = part.as<bound::Register>();
    return held != nullptr && held->index >= first && held->index < end;
  });
}

bool reads_only(const Expr& expr, Slot first, Slot end) {
  return !reads_any(expr, 0, first) && !reads_any(expr, end, std::numeric_limits<Slot>::max());
}

bool is_volatile(const Expr& expr, const Planner& planner) {
  return planner.volatile_calls > 0 && bound::contains(expr, [&](const Expr& part) {
           if (const auto* subplan = part.as<bound::Subplan>())
             return planner.subplans[subplan->index]->is_volatile && !part.args.empty();
           const auto* call = part.as<bound::Call>();
           return call != nullptr &&
                  eval::describe_function(call->function, planner.context).volatility == Volatility::is_volatile;
         });
}

bool has_subplan(const Expr& expr) {
  return bound::contains(expr, [](const Expr& part) { return part.is<bound::Subplan>(); });
}

bool rejects_nulls(const Expr& condition, Slot first, Slot end, const Planner& planner) {
  const auto is_in_range = [=](const Expr& part) {
    const auto* held = part.as<bound::Register>();
    return held != nullptr && held->index >= first && held->index < end;
  };
  return fails_on_null(condition, is_in_range, planner.context);
}

bool awaits_values(const ExprPtr& expr, const Planner& planner) {
  check_stack_depth();
  return expr->is<bound::Parameter>() || planner.deferred_constants.contains(expr) ||
         std::ranges::any_of(expr->args, [&](const ExprPtr& operand) { return awaits_values(operand, planner); });
}

void split_conjuncts(const ExprPtr& condition, ExprList& conjuncts) {
  check_stack_depth();
  const auto* logic = condition->as<bound::Logic>();
  const auto* constant = condition->as<bound::Constant>();
  if (logic != nullptr && logic->kind == bound::Logic::conjunction) {
    for (const ExprPtr& operand : condition->args) split_conjuncts(operand, conjuncts);
  } else if (constant == nullptr || !constant->value.get().is_true()) {
    conjuncts.push_back(condition);
  }
}

bool is_disjunction(const Expr& expr) {
  const auto* logic = expr.as<bound::Logic>();
  return logic != nullptr && logic->kind == bound::Logic::disjunction;
}

void split_alternatives(const ExprPtr& condition, ExprList& alternatives) {
  check_stack_depth();
  if (!is_disjunction(*condition)) return alternatives.push_back(condition);
  for (const ExprPtr& operand : condition->args) split_alternatives(operand, alternatives);
}

ExprPtr substitute(const ExprPtr& expr, Slot first, const ExprList& values) {
  check_stack_depth();
  check_interrupts();
  if (const auto* held = expr->as<bound::Register>()) {
    const Slot position = held->index - first;
    return position >= 0 && position < std::ssize(values) ? values[position] : expr;
  }
  ExprList operands = expr->args;
  for (ExprPtr& operand : operands) operand = substitute(operand, first, values);
  return operands == expr->args ? expr : bound::with_args(*expr, std::move(operands));
}

OrderedComparison OrderedComparison::commuted() const {
  // The strategies are numbered from less to greater.
  const int opposite =
      static_cast<int>(Comparison::less) + static_cast<int>(Comparison::greater) - static_cast<int>(comparison);
  return {static_cast<Comparison>(opposite), right, left, collation, is_list};
}

std::optional<OrderedComparison> as_ordered_comparison(const Expr& condition, const Planner& planner) {
  const auto* call = condition.as<bound::Call>();
  const auto* list = condition.as<bound::ArrayCompare>();
  if (call == nullptr && (list == nullptr || list->all)) return std::nullopt;
  StatementContext& context = planner.context;
  const Comparison comparison =
      eval::describe_function(call != nullptr ? call->function : list->function, context).comparison;
  if (comparison == Comparison::none || comparison == Comparison::not_equal) return std::nullopt;
  if (list != nullptr && comparison != Comparison::equal) return std::nullopt;

  const ExprPtr& left = condition.args[0];
  const ExprPtr& right = condition.args[1];
  const Oid right_type = list != nullptr ? context.base_type(right->type.oid).element : right->type.oid;
  if (!eval::have_one_order(left->type.oid, right_type, context) || is_volatile(condition, planner))
    return std::nullopt;
  return OrderedComparison{comparison, left, right, call != nullptr ? call->input_collation : list->input_collation,
                           list != nullptr};
}

JoinKeys extract_join_keys(ExprList& conjuncts, Slot first, Slot end, const Planner& planner) {
  JoinKeys keys;
  std::erase_if(conjuncts, [&](const ExprPtr& conjunct) {
    std::optional<OrderedComparison> equality = as_ordered_comparison(*conjunct, planner);
    if (!equality || equality->comparison != Comparison::equal || equality->is_list) return false;
    if (reads_any(*equality->left, first, end)) equality = equality->commuted();
    if (reads_any(*equality->left, first, end) || !reads_any(*equality->right, first, end) ||
        !reads_only(*equality->right, first, end)) {
      return false;
    }
    keys.outer.push_back(equality->left);
    keys.inner.push_back(equality->right);
    keys.types.push_back({equality->right->type.oid, -1, equality->collation});
    return true;
  });
  return keys;
}

}  // namespace pgwisp::plan
