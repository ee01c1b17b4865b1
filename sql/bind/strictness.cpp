#include "sql/bind/strictness.h"

#include <algorithm>

#include "catalog/objects/routine.h"
#include "catalog/transaction.h"
#include "runtime/interrupts.h"
#include "sql/context/statement_context.h"

namespace pgwisp {

bool gives_null(const bound::Expr& value, const NullTest& is_null, StatementContext& context) {
  check_stack_depth();
  if (is_null(value)) return true;
  const auto is_null_operand = [&](const bound::ExprPtr& operand) { return gives_null(*operand, is_null, context); };
  if (const auto* call = value.as<bound::Call>())
    return context.catalog().routine(call->function).strict && std::ranges::any_of(value.args, is_null_operand);
  const bool passes_null = value.is<bound::Cast>() || value.is<bound::Collate>() ||
                           value.node == bound::Node(bound::Logic{bound::Logic::negation});
  return passes_null && is_null_operand(value.args[0]);
}

bool fails_on_null(const bound::Expr& condition, const NullTest& is_null, StatementContext& context) {
  check_stack_depth();
  const auto fails = [&](const bound::ExprPtr& operand) { return fails_on_null(*operand, is_null, context); };
  const auto first_is_null = [&] { return gives_null(*condition.args[0], is_null, context); };
  if (const auto* constant = condition.as<bound::Constant>()) return !constant->value.get().is_true();
  if (const auto* logic = condition.as<bound::Logic>(); logic != nullptr && logic->kind != bound::Logic::negation) {
    return logic->kind == bound::Logic::conjunction ? std::ranges::any_of(condition.args, fails)
                                                    : std::ranges::all_of(condition.args, fails);
  }
  if (const auto* test = condition.as<bound::Test>()) {
    const bool is_about_truth = test->kind == bound::Test::is_true || test->kind == bound::Test::is_false;
    return is_about_truth != test->negated && first_is_null();
  }
  if (const auto* compare = condition.as<bound::ArrayCompare>())
    return !compare->all && context.catalog().routine(compare->function).strict && first_is_null();
  return gives_null(condition, is_null, context);
}

}  // namespace pgwisp
