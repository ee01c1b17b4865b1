#include "sql/bind/predicates.h"

#include <algorithm>

#include "catalog/transaction.h"
#include "sql/exec/rows/key_order.h"
#include "sql/statement_context.h"

namespace pgwisp::binding {
namespace {

using bound::Logic;
using NullTest = std::function<bool(const Expr&)>;

bool is_logic(const Expr& expr, Logic::Kind kind) { return expr.is<Logic>() && expr.as<Logic>()->kind == kind; }

/// The operand of IS NOT NULL, or null.
const Expr* tested_for_value(const Expr& expr) {
  const auto* test = expr.as<bound::Test>();
  return test != nullptr && *test == bound::Test{bound::Test::null, true} ? expr.args[0].get() : nullptr;
}

bool gives_null(const Binder& binder, const Expr& expr, const NullTest& is_null) {
  check_stack_depth();
  if (is_null(expr)) return true;
  const auto* call = expr.as<bound::Call>();
  const bool is_strict = call != nullptr ? binder.catalog.routine(call->function).strict
                                         : expr.is<bound::Cast>() || is_logic(expr, Logic::negation);
  return is_strict &&
         std::ranges::any_of(expr.args, [&](const ExprPtr& arg) { return gives_null(binder, *arg, is_null); });
}

/// `value op constant`, or `value` and `NOT value` as comparisons with a boolean.
struct Restriction {
  const Expr* value = nullptr;
  Comparison comparison = Comparison::equal;
  Datum limit = Datum::of_bool(true);
  Oid limit_type = oid::boolean;
  Oid collation = oid::none;

  Restriction(const Binder& binder, const Expr& condition) : value(&condition) {
    if (is_logic(condition, Logic::negation)) {
      value = condition.args[0].get();
      limit = Datum::of_bool(false);
    }
    const auto* call = condition.as<bound::Call>();
    const Builtin* builtin = call != nullptr ? binder.catalog.routine(call->function).builtin : nullptr;
    if (builtin == nullptr || builtin->comparison == Comparison::none) return;
    const auto* constant = condition.args[1]->as<bound::Constant>();
    if (constant == nullptr || constant->value.get().is_null()) return;
    value = condition.args[0].get();
    comparison = builtin->comparison;
    limit = constant->value.get();
    limit_type = condition.args[1]->type.oid;
    collation = call->input_collation;
  }

  /// Whether it admits the values below, at or above its limit, for a negative, zero or positive `order`.
  bool admits(int order) const {
    switch (comparison) {
      case Comparison::less: return order < 0;
      case Comparison::less_equal: return order <= 0;
      case Comparison::greater_equal: return order >= 0;
      case Comparison::greater: return order > 0;
      case Comparison::not_equal: return order != 0;
      default: return order == 0;
    }
  }
};

bool restriction_implies(const Binder& binder, const Restriction& given, const Restriction& wanted) {
  const auto compare = binder.type(given.limit_type).ops->compare;
  if (compare == nullptr || !exec::have_one_order(given.limit_type, wanted.limit_type, binder.context) ||
      given.collation != wanted.collation || !equal(*given.value, *wanted.value)) {
    return false;
  }
  const Collation* collation = given.collation != oid::none ? binder.context.collation(given.collation) : nullptr;
  const int order = compare(given.limit, wanted.limit, collation);
  // With the wanted limit at 0 and the given one at -2, 0 or 2, these points stand for all values.
  const int given_limit = order < 0 ? -2 : order > 0 ? 2 : 0;
  for (int point = -3; point <= 3; ++point) {
    if (given.admits(point - given_limit) && !wanted.admits(point)) return false;
  }
  return true;
}

}  // namespace

bool fails_on_null(const Binder& binder, const Expr& condition, const NullTest& is_null) {
  check_stack_depth();
  const auto fails = [&](const ExprPtr& operand) { return fails_on_null(binder, *operand, is_null); };
  if (is_logic(condition, Logic::conjunction)) return std::ranges::any_of(condition.args, fails);
  if (is_logic(condition, Logic::disjunction)) return std::ranges::all_of(condition.args, fails);
  const auto* membership = condition.as<bound::ArrayCompare>();
  if (membership != nullptr && !membership->all) return gives_null(binder, *condition.args[0], is_null);
  const Expr* tested = tested_for_value(condition);
  return gives_null(binder, tested != nullptr ? *tested : condition, is_null);
}

bool implies(const Binder& binder, const Expr& premise, const Expr& conclusion) {
  check_stack_depth();
  check_interrupts();
  if (equal(premise, conclusion)) return true;
  const auto follows = [&](const ExprPtr& part) { return implies(binder, premise, *part); };
  const auto suffices = [&](const ExprPtr& part) { return implies(binder, *part, conclusion); };
  if (is_logic(conclusion, Logic::conjunction)) return std::ranges::all_of(conclusion.args, follows);
  if (is_logic(premise, Logic::disjunction)) return std::ranges::all_of(premise.args, suffices);
  if (is_logic(conclusion, Logic::disjunction) && std::ranges::any_of(conclusion.args, follows)) return true;
  if (is_logic(premise, Logic::conjunction)) return std::ranges::any_of(premise.args, suffices);
  if (const Expr* tested = tested_for_value(conclusion)) {
    return fails_on_null(binder, premise, [&](const Expr& node) { return equal(node, *tested); });
  }
  return restriction_implies(binder, {binder, premise}, {binder, conclusion});
}

}  // namespace pgwisp::binding
