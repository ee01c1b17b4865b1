#include "sql/plan/key_tests.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/eval/key_order.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "types/registry.h"
#include "types/text/collation.h"
#include "types/text/prefixes.h"

namespace pgwisp::plan {
namespace {

using Conversion = IndexSearch::Conversion;

/// The keyset of a page has as many alternatives as keys.
constexpr std::size_t most_enclosed_alternatives = 8;

const Builtin* builtin_of(const bound::Expr& expr) {
  const auto* call = expr.as<bound::Call>();
  const auto* list = expr.as<bound::ArrayCompare>();
  if (call == nullptr && (list == nullptr || list->all)) return nullptr;
  const registry::Function* function = registry::find_function(call != nullptr ? call->function : list->function);
  return function != nullptr ? function->builtin : nullptr;
}

/// The same, or the comparison that a user's function wraps.
const Builtin* test_of(const bound::Expr& expr, StatementContext& context) {
  const auto* call = expr.as<bound::Call>();
  if (const Builtin* function = builtin_of(expr); function != nullptr || call == nullptr) return function;
  const catalog::Routine& routine = context.catalog().routine(call->function);
  return routine.strict && routine.wrapped_comparison != Comparison::none ? routine.wrapped : nullptr;
}

/// The integer that the expression makes a numeric of, or null.
const bound::Expr* widened_integer(const bound::Expr& expr) {
  const Builtin* cast = expr.type.oid == oid::numeric && expr.args.size() == 1 ? builtin_of(expr) : nullptr;
  if (cast == nullptr || cast->cast == CastContext::none) return nullptr;
  const Oid source = cast->parameters[0];
  return source == oid::int2 || source == oid::int4 || source == oid::int8 ? expr.args[0].get() : nullptr;
}

bool is_moment(Oid type) { return type == oid::date || type == oid::timestamp || type == oid::timestamptz; }

bool is_plain_value(const bound::Expr& value) {
  const bound::Expr& bare = bound::unlabelled(value);
  return bare.is<bound::Constant>() || bare.is<bound::Parameter>() || bare.is<bound::Register>();
}

class KeyTestFinder {
 public:
  KeyTestFinder(const TableRegisters& table, const Planner& planner) : table_(table), planner_(planner) {}

  void add(const ExprPtr& condition, std::vector<KeyTest>& tests) const {
    if (!reads_table(*condition) || is_volatile(*condition, planner_)) return;
    const std::size_t earlier = tests.size();
    const auto* logic = condition->as<bound::Logic>();
    if (const Builtin* function = condition->args.size() == 2 ? test_of(*condition, planner_.context) : nullptr) {
      add_comparison(*condition, *function, tests);
      add_pattern(*condition, function->intrinsic, tests);
    } else if (condition->is<bound::RowCompare>()) {
      add_row_comparison(*condition, tests);
    } else if (const auto* test = condition->as<bound::Test>()) {
      add_test(*test, *condition->args[0], tests);
    } else if (logic != nullptr && logic->kind == bound::Logic::negation) {
      tests.push_back({KeyTest::is_false, condition->args[0].get()});
    } else if (logic != nullptr && logic->kind == bound::Logic::disjunction && has_facts(planner_)) {
      add_enclosing_bounds(condition, tests);
    }
    tests.push_back({KeyTest::is_true, condition.get()});
    for (KeyTest& test : std::span(tests).subspan(earlier)) {
      if (!test.estimated_as) test.estimated_as = condition;
    }
  }

 private:
  bool reads_table(const bound::Expr& expr) const { return reads_any(expr, table_.first, table_.end()); }

  static void add_test(const bound::Test& test, const bound::Expr& value, std::vector<KeyTest>& tests) {
    if (test.kind == bound::Test::null)
      tests.push_back({test.negated ? KeyTest::is_not_null : KeyTest::is_null, &value});
    if (test.kind == bound::Test::is_true && !test.negated) tests.push_back({KeyTest::is_true, &value});
    if (test.kind == bound::Test::is_false && !test.negated) tests.push_back({KeyTest::is_false, &value});
  }

  void add_comparison(const bound::Expr& condition, const Builtin& function, std::vector<KeyTest>& tests) const {
    const bool is_own_order = function.comparison != Comparison::none;
    const auto* list = condition.as<bound::ArrayCompare>();
    OrderedComparison found{
        is_own_order ? function.comparison : function.other_comparison, condition.args[0], condition.args[1],
        list != nullptr ? list->input_collation : condition.as<bound::Call>()->input_collation, list != nullptr};
    if (found.comparison == Comparison::none || found.comparison == Comparison::not_equal) return;
    if (reads_table(*found.right)) {
      if (found.is_list || reads_table(*found.left)) return;
      found = found.commuted();
    }
    StatementContext& context = planner_.context;
    KeyTest test{.key = found.left.get(), .collation = found.collation, .operand = {found.right}};
    const Oid value_type = found.is_list ? context.base_type(found.right->type.oid).element : found.right->type.oid;
    if (const bound::Expr* integer = is_own_order ? widened_integer(*found.left) : nullptr) {
      // An index may also be on the cast.
      add_as(found, test, tests);
      test.key = integer;
      test.operand.conversion = Conversion::across_types;
    } else if (is_own_order) {
      if (!eval::have_one_order(found.left->type.oid, value_type, context)) return;
    } else if (is_moment(function.parameters[0])) {
      test.operand.conversion = Conversion::across_types;
      // Wall clocks are not quite in the order of their instants.
      test.is_lossy = context.base_type(value_type).oid == oid::timestamptz;
    } else if (function.parameters[0] == oid::text || function.parameters[0] == oid::bpchar) {
      test.collation = oid::none;
    } else {
      return;
    }
    add_as(found, std::move(test), tests);
  }

  static void add_as(const OrderedComparison& found, KeyTest test, std::vector<KeyTest>& tests) {
    const Comparison comparison = found.comparison;
    if (comparison == Comparison::equal && !test.is_lossy) {
      test.kind = found.is_list ? KeyTest::in_list : KeyTest::equal;
      return tests.push_back(std::move(test));
    }
    if (found.is_list) return;
    test.operand.inclusive = comparison != Comparison::less && comparison != Comparison::greater;
    if (comparison <= Comparison::equal) tests.emplace_back(test).kind = KeyTest::upper_bound;
    if (comparison >= Comparison::equal) tests.emplace_back(test).kind = KeyTest::lower_bound;
  }

  void add_pattern(const bound::Expr& condition, Intrinsic intrinsic, std::vector<KeyTest>& tests) const {
    const Conversion conversion = intrinsic == Intrinsic::like          ? Conversion::like_prefix
                                  : intrinsic == Intrinsic::regex_match ? Conversion::regex_prefix
                                  : intrinsic == Intrinsic::starts_with ? Conversion::prefix
                                                                        : Conversion::none;
    const auto* call = condition.as<bound::Call>();
    ExprPtr pattern = condition.args[1];
    if (conversion == Conversion::none || call == nullptr || reads_table(*pattern) ||
        call->input_collation == oid::none || !is_deterministic(planner_.context.collation(call->input_collation)))
      return;
    if (const auto* known = pattern->as<bound::Constant>(); known != nullptr && !known->value.get().is_null()) {
      const std::string_view text = known->value.get().bytes();
      if (conversion == Conversion::like_prefix && like_prefix(text).empty()) return;
      if (conversion == Conversion::regex_prefix && regex_prefix(text).empty()) return;
    }
    if (conversion == Conversion::regex_prefix) pattern = checked_pattern(condition);
    for (const KeyTest::Kind kind : {KeyTest::lower_bound, KeyTest::upper_bound}) {
      tests.push_back(
          {.kind = kind, .key = condition.args[0].get(), .operand = {pattern, true, conversion}, .is_lossy = true});
    }
  }

  /// The pattern, once it has been tried on an empty string: a malformed one must fail though no row has its prefix.
  static ExprPtr checked_pattern(const bound::Expr& match) {
    const ExprPtr& pattern = match.args[1];
    const ExprPtr tried =
        bound::with_args(match, {bound::make_constant(Datum::of_bytes(""), match.args[0]->type), pattern});
    return bound::make_expr(bound::Case{}, pattern->type, {tried, pattern, pattern});
  }

  void add_row_comparison(const bound::Expr& condition, std::vector<KeyTest>& tests) const {
    const ExprPtr& first_field = condition.args[1];
    const Builtin* function = builtin_of(*first_field);
    if (function == nullptr || !reads_table(*first_field)) return;
    const std::size_t earlier = tests.size();
    add_comparison(*first_field, *function, tests);
    for (KeyTest& test : std::span(tests).subspan(earlier)) {
      test.accepts_equal_row = std::exchange(test.operand.inclusive, true);
      test.is_lossy = true;
      test.estimated_as = first_field;
      if (test.operand.conversion == Conversion::none) test.further_fields = std::span(condition.args).subspan(2);
    }
  }

  /// Gives `a < $1 OR (a = $2 AND b < $3)` the bound `a <= greatest($1, $2)`.
  void add_enclosing_bounds(const ExprPtr& disjunction, std::vector<KeyTest>& tests) const {
    check_stack_depth();
    ExprList alternatives;
    split_alternatives(disjunction, alternatives);
    if (alternatives.size() > most_enclosed_alternatives) return;
    std::vector<std::vector<KeyTest>> implied(alternatives.size());
    for (std::size_t index = 0; index < alternatives.size(); ++index) {
      ExprList parts;
      split_conjuncts(alternatives[index], parts);
      for (const ExprPtr& part : parts) add(part, implied[index]);
    }
    const std::size_t earlier = tests.size();
    for (const std::vector<KeyTest>& own : implied) {
      for (const KeyTest& bound : own) {
        const auto is_alike = [&](const KeyTest& other) { return bounds_alike(other, bound); };
        if (bound.kind >= KeyTest::lower_bound && std::ranges::none_of(std::span(tests).subspan(earlier), is_alike))
          add_enclosing_bound(bound, implied, tests);
      }
    }
  }

  static bool bounds_alike(const KeyTest& test, const KeyTest& bound) {
    return (test.kind == bound.kind || test.kind == KeyTest::equal) && test.collation == bound.collation &&
           test.operand.conversion == Conversion::none &&
           test.operand.value->type.oid == bound.operand.value->type.oid && bound::equal(*test.key, *bound.key);
  }

  static void add_enclosing_bound(const KeyTest& bound, std::span<const std::vector<KeyTest>> implied,
                                  std::vector<KeyTest>& tests) {
    ExprList values;
    for (const std::vector<KeyTest>& own : implied) {
      const auto found = std::ranges::find_if(
          own, [&](const KeyTest& test) { return bounds_alike(test, bound) && is_plain_value(*test.operand.value); });
      if (found == own.end()) return;
      values.push_back(found->operand.value);
    }
    const bound::Choice furthest{bound.kind == KeyTest::lower_bound ? bound::Choice::least : bound::Choice::greatest};
    const bound::ValueType type{values[0]->type.oid, -1, bound.collation};
    tests.push_back({.kind = bound.kind,
                     .key = bound.key,
                     .collation = bound.collation,
                     .operand = {bound::make_expr(furthest, type, std::move(values))},
                     .is_lossy = true,
                     .estimated_as = bound.estimated_as});
  }

  const TableRegisters& table_;
  const Planner& planner_;
};

}  // namespace

std::vector<KeyTest> key_tests(const TableRegisters& table, const ExprList& conjuncts, const Planner& planner) {
  std::vector<KeyTest> tests;
  tests.reserve(2 * conjuncts.size());
  const KeyTestFinder finder(table, planner);
  for (std::size_t conjunct = 0; conjunct < conjuncts.size(); ++conjunct) {
    check_interrupts();
    const std::size_t earlier = tests.size();
    finder.add(conjuncts[conjunct], tests);
    for (KeyTest& test : std::span(tests).subspan(earlier)) test.conjunct = conjunct;
  }
  return tests;
}

}  // namespace pgwisp::plan
