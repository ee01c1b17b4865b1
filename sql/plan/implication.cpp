#include "sql/plan/implication.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "catalog/transaction.h"
#include "sql/bind/strictness.h"
#include "sql/context/statement_context.h"
#include "sql/eval/key_order.h"
#include "types/containers/array.h"
#include "types/define_comparisons.h"

namespace pgwisp::plan {
namespace {

/// A longer list is one opaque condition, which keeps proofs short.
constexpr std::size_t longest_expanded_list = 100;

/// A condition in which NOT stands only before a leaf, and lists are ANDs and ORs.
struct Claim {
  enum Kind : std::uint8_t { leaf, all, any };

  Kind kind = leaf;
  std::vector<Claim> parts;
  ExprPtr expr;
  bool is_negated = false;
  /// Of a leaf that is a comparison, with its negation worked in.
  Comparison comparison = Comparison::none;
  /// Of any other operator that has a negator: the lower OID of the two. The higher one is taken for its negation.
  Oid operator_oid = oid::none;
};

Comparison opposite_of(Comparison comparison) {
  switch (comparison) {
    case Comparison::less: return Comparison::greater_equal;
    case Comparison::less_equal: return Comparison::greater;
    case Comparison::equal: return Comparison::not_equal;
    case Comparison::greater_equal: return Comparison::less;
    case Comparison::greater: return Comparison::less_equal;
    case Comparison::not_equal: return Comparison::equal;
    case Comparison::none: break;
  }
  return Comparison::none;
}

bool are_same_value(const bound::Expr& left, const bound::Expr& right) {
  return bound::equal(bound::unlabelled(left), bound::unlabelled(right));
}

class Prover {
 public:
  explicit Prover(StatementContext& context) : context_(context) {}

  Claim claim_of(const ExprPtr& condition, bool is_negated = false) const {
    check_stack_depth();
    if (const auto* logic = condition->as<bound::Logic>()) {
      if (logic->kind == bound::Logic::negation) return claim_of(condition->args[0], !is_negated);
      return combined(logic->kind == bound::Logic::conjunction, condition->args, is_negated);
    }
    if (const auto* test = condition->as<bound::Test>())
      return {.expr = bound::make_expr(bound::Test{test->kind}, condition->type, condition->args),
              .is_negated = is_negated != test->negated};
    if (const auto* list = condition->as<bound::ArrayCompare>()) {
      const ExprList comparisons = expanded(*list, *condition);
      if (!comparisons.empty()) return combined(list->all, comparisons, is_negated);
    }
    if (condition->is<bound::Call>()) return claim_of_call(condition, is_negated);
    return {.expr = condition, .is_negated = is_negated};
  }

  Claim combined(bool is_conjunction, const ExprList& conditions, bool is_negated = false) const {
    Claim claim{.kind = is_conjunction != is_negated ? Claim::all : Claim::any};
    for (const ExprPtr& condition : conditions) claim.parts.push_back(claim_of(condition, is_negated));
    return claim;
  }

  bool proves(const Claim& given, const Claim& wanted) const {
    check_stack_depth();
    check_interrupts();
    const auto follows = [&](const Claim& part) { return proves(given, part); };
    const auto suffices = [&](const Claim& part) { return proves(part, wanted); };
    if (wanted.kind == Claim::all) return std::ranges::all_of(wanted.parts, follows);
    if (given.kind == Claim::any) return std::ranges::all_of(given.parts, suffices);
    if (wanted.kind == Claim::any && std::ranges::any_of(wanted.parts, follows)) return true;
    if (given.kind == Claim::all) return std::ranges::any_of(given.parts, suffices);
    return wanted.kind == Claim::leaf && proves_leaf(given, wanted);
  }

 private:
  /// One comparison for each element of a list that is known and short; otherwise none.
  ExprList expanded(const bound::ArrayCompare& list, const bound::Expr& condition) const {
    const bound::Expr& array = bound::unlabelled(*condition.args[1]);
    ExprList elements;
    if (const auto* constant = array.as<bound::Constant>(); constant != nullptr && !constant->value.get().is_null()) {
      const Array values(constant->value.get());
      if (values.size() > longest_expanded_list) return {};
      const bound::ValueType type{context_.base_type(condition.args[1]->type.oid).element};
      for (const Datum value : values) elements.push_back(bound::make_constant(value, type));
    } else if (array.node == bound::Node(bound::ArrayConstructor{}) && array.args.size() <= longest_expanded_list) {
      elements = array.args;
    }
    for (ExprPtr& element : elements) {
      element = bound::make_expr(
          bound::Call{
              .function = list.function, .input_collation = list.input_collation, .operator_oid = list.operator_oid},
          condition.type, {condition.args[0], element});
    }
    return elements;
  }

  Claim claim_of_call(const ExprPtr& call, bool is_negated) const {
    const eval::Callable function = eval::describe_function(call->as<bound::Call>()->function, context_);
    if (function.comparison == Comparison::none) {
      const auto* written = context_.catalog().find<catalog::Operator>(call->as<bound::Call>()->operator_oid);
      if (written == nullptr || written->negator == oid::none) return {.expr = call, .is_negated = is_negated};
      return {.expr = call,
              .is_negated = is_negated != (written->negator < written->oid),
              .operator_oid = std::min(written->oid, written->negator)};
    }
    const Comparison comparison = is_negated ? opposite_of(function.comparison) : function.comparison;
    const bool is_equality = comparison == Comparison::equal || comparison == Comparison::not_equal;
    for (std::size_t side = 0; is_equality && side < 2; ++side) {
      const auto* truth = call->args[side]->as<bound::Constant>();
      if (truth != nullptr && call->args[side]->type.oid == oid::boolean && !truth->value.get().is_null())
        return claim_of(call->args[1 - side], truth->value.get().is_true() != (comparison == Comparison::equal));
    }
    return {.expr = call, .comparison = comparison};
  }

  bool proves_leaf(const Claim& given, const Claim& wanted) const {
    if (const auto* constant = wanted.expr->as<bound::Constant>(); constant != nullptr && !wanted.is_negated)
      return constant->value.get().is_true() || bound::equal(*given.expr, *wanted.expr);
    if (wanted.is_negated && wanted.expr->node == bound::Node(bound::Test{}) &&
        needs_value(given, *wanted.expr->args[0]))
      return true;
    if (given.comparison != Comparison::none && wanted.comparison != Comparison::none)
      return comparison_proves(given, wanted);
    if (given.is_negated != wanted.is_negated || given.comparison != wanted.comparison) return false;
    if (given.operator_oid != wanted.operator_oid) return false;
    if (given.operator_oid == oid::none) return bound::equal(*given.expr, *wanted.expr);
    const auto are_equal = [](const ExprPtr& left, const ExprPtr& right) { return bound::equal(*left, *right); };
    return collation_of(given) == collation_of(wanted) &&
           std::ranges::equal(given.expr->args, wanted.expr->args, are_equal);
  }

  /// Whether the leaf cannot hold while `value` is NULL.
  bool needs_value(const Claim& given, const bound::Expr& value) const {
    if (given.expr->is<bound::Test>() || (given.is_negated && given.operator_oid == oid::none)) return false;
    const auto is_value = [&](const bound::Expr& part) { return are_same_value(part, value); };
    return !given.expr->is<bound::Constant>() && fails_on_null(*given.expr, is_value, context_);
  }

  static Oid collation_of(const Claim& call) { return call.expr->as<bound::Call>()->input_collation; }

  bool comparison_proves(const Claim& given, const Claim& wanted) const {
    if (collation_of(given) != collation_of(wanted)) return false;
    for (const int given_side : {0, 1}) {
      for (const int wanted_side : {0, 1}) {
        const bound::Expr& value = *given.expr->args[given_side];
        const bound::Expr& same = *wanted.expr->args[wanted_side];
        if (!are_same_value(value, same) || !eval::have_one_order(value.type.oid, same.type.oid, context_)) continue;
        const bound::Expr& limit = *given.expr->args[1 - given_side];
        if (limit.is<bound::Constant>() && limit.as<bound::Constant>()->value.get().is_null()) return true;
        const std::optional<int> order = order_of(limit, *wanted.expr->args[1 - wanted_side], collation_of(given));
        if (order && is_within(given.comparison, given_side, *order, wanted.comparison, wanted_side)) return true;
      }
    }
    return false;
  }

  /// -1, 0 or 1, if it can be told.
  std::optional<int> order_of(const bound::Expr& left, const bound::Expr& right, Oid collation) const {
    if (!eval::have_one_order(left.type.oid, right.type.oid, context_)) return std::nullopt;
    const auto* first = left.as<bound::Constant>();
    const auto* second = right.as<bound::Constant>();
    if (first == nullptr || second == nullptr) return are_same_value(left, right) ? std::optional(0) : std::nullopt;
    if (second->value.get().is_null()) return std::nullopt;
    const int order = context_.base_type(left.type.oid)
                          .ops->compare(first->value.get(), second->value.get(),
                                        collation == oid::none ? nullptr : context_.collation(collation));
    return std::clamp(order, -1, 1);
  }

  /// Whether each value that stands so to the given limit stands as wanted to the other. A side is the value's operand.
  static bool is_within(Comparison given, int given_side, int order, Comparison wanted, int wanted_side) {
    const auto holds = [](Comparison comparison, int side, int difference) {
      return satisfies(comparison, side == 0 ? difference : -difference);
    };
    // With the wanted limit at 0 and the given one at -2, 0 or 2, these points stand for all values.
    for (int point = -3; point <= 3; ++point) {
      if (holds(given, given_side, point - 2 * order) && !holds(wanted, wanted_side, point)) return false;
    }
    return true;
  }

  StatementContext& context_;
};

}  // namespace

bool implies(const ExprList& premises, const ExprPtr& conclusion, const Planner& planner) {
  if (const auto* constant = conclusion->as<bound::Constant>(); constant != nullptr && constant->value.get().is_true())
    return true;
  const Prover prover(planner.context);
  return prover.proves(prover.combined(true, premises), prover.claim_of(conclusion));
}

}  // namespace pgwisp::plan
