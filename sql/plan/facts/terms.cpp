#include <algorithm>

#include "base/arena.h"
#include "catalog/bound/walk.h"
#include "catalog/transaction.h"
#include "sql/context/statement_context.h"
#include "sql/eval/key_order.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/facts/estimator.h"
#include "sql/plan/facts/trial.h"
#include "types/containers/array.h"

namespace pgwisp::plan {
namespace {

/// No run is measured for a smaller table, or for a condition that never finds so many rows.
constexpr double fewest_gauged_table_rows = 2000;
constexpr double fewest_gauged_rows = 256;
constexpr std::size_t most_variables = 32;
/// The NULLs of a column that has none are those that an outer join makes up.
constexpr double unmatched_share = 0.25;

bool has_parameter(const bound::Expr& expr) {
  return bound::contains(expr, [](const bound::Expr& part) { return part.is<bound::Parameter>(); });
}

bool has_register(const bound::Expr& expr) { return reads_any(expr, 0, std::numeric_limits<Slot>::max()); }

/// 0 if only the run will tell.
double length_of(const bound::Expr& list) {
  const bound::Expr& bare = bound::unlabelled(list);
  if (bare.is<bound::ArrayConstructor>()) return std::max<double>(1, bare.args.size());
  const auto* constant = bare.as<bound::Constant>();
  if (constant == nullptr) return 0;
  return constant->value.get().is_null() ? 1 : std::max<double>(1, Array(constant->value.get()).size());
}

/// The value as one that has the order of `type`, near enough for an estimate; or null.
ExprPtr in_order_of(const bound::ValueType& type, const ExprPtr& value, StatementContext& context) {
  if (eval::have_one_order(type.oid, value->type.oid, context)) return value;
  const Type& target = context.base_type(type.oid);
  const catalog::Cast* cast = context.catalog().find_cast(context.base_type(value->type.oid).oid, target.oid);
  if (cast == nullptr || cast->function == oid::none || eval::is_user_function(cast->function) ||
      target.category != TypeCategory::datetime)
    return nullptr;
  return bound::make_expr(bound::Call{.function = cast->function}, {target.oid}, {value});
}

}  // namespace

const Estimator::Term& Estimator::term(const ExprPtr& condition) {
  const auto [entry, is_new] = terms_.try_emplace(condition.get());
  Term& term = entry->second;
  if (is_new) {
    check_stack_depth();
    check_interrupts();
    term.expr = condition;
    describe(term);
    term.share = std::clamp(term.share, 1e-12, 1.0);
  }
  return term;
}

void Estimator::describe(Term& term) {
  const bound::Expr& condition = *term.expr;
  term.table = only_table_of(condition);
  const auto& likely = planner_.knowledge.likely;
  term.can_be_tried = term.table != nullptr && is_harmless(condition, context_) &&
                      (!has_parameter(condition) || (likely && likely->are_tried));
  if (const auto* constant = condition.as<bound::Constant>()) {
    term.share = constant->value.get().is_true() ? 1 : 0;
    return;
  }
  if (condition.is<bound::Logic>()) {
    term.share = logic_share(condition);
    return;
  }
  if (const auto* test = condition.as<bound::Test>(); test != nullptr && test->kind == bound::Test::null) {
    const Column column = column_of(condition.args[0]);
    const bool has_no_nulls = column.table != nullptr && column.table->relation().column(column.number).not_null;
    term.can_be_tried = term.can_be_tried && !has_no_nulls;
    const double nulls = has_no_nulls ? unmatched_share : guess::null_share;
    term.share = test->negated && has_no_nulls ? 1 : tried_share(term, test->negated ? 1 - nulls : nulls);
    return;
  }
  // The first pair of a row comparison decides for nearly all rows.
  const bound::Expr& call = condition.is<bound::RowCompare>() ? *condition.args[1] : condition;
  const auto* single = call.as<bound::Call>();
  const auto* list = call.as<bound::ArrayCompare>();
  if (single == nullptr && list == nullptr) {
    term.share = tried_share(term, guess::anything);
    return;
  }
  const Comparison comparison =
      eval::describe_function(single ? single->function : list->function, context_).comparison;
  const bool is_listed = list != nullptr && comparison == (list->all ? Comparison::not_equal : Comparison::equal);
  if (comparison == Comparison::none || (list != nullptr && !is_listed)) {
    term.share =
        tried_share(term, single != nullptr && single->operator_oid != oid::none ? guess::search : guess::anything);
    return;
  }
  describe_comparison(term, call, comparison, single != nullptr ? single->input_collation : list->input_collation);
}

void Estimator::describe_comparison(Term& term, const bound::Expr& call, Comparison comparison, Oid collation) {
  const bool is_list = call.is<bound::ArrayCompare>();
  if (comparison == Comparison::equal || comparison == Comparison::not_equal) {
    const double known_length = is_list ? length_of(*call.args[1]) : 1;
    const double equal = std::min(1.0, (known_length > 0 ? known_length : guess::list_length) *
                                           equality_share(call.args[0], is_list ? nullptr : call.args[1]));
    term.share = comparison == Comparison::equal ? equal : std::max(1 - equal, guess::null_share);
    if (comparison == Comparison::equal && !is_list) term.equated = {column_of(call.args[0]), column_of(call.args[1])};
  } else {
    term.share = guess::one_bound;
    term.bounded = register_of(*call.args[0]) >= 0 ? register_of(*call.args[0]) : register_of(*call.args[1]);
  }
  if (term.table != nullptr) term.test = column_test(call, comparison, collation, *term.table);
  if (!term.test) {
    const double guessed = term.share;
    term.share = tried_share(term, guessed);
    // The sample cannot tell how rare a rare value is.
    if (comparison == Comparison::equal && term.share * Trial::most_rows < storage::fewest_telling_rows)
      term.share = std::min(term.share, guessed);
    term.is_measured = term.can_be_tried;
    return;
  }
  if (term.expr->is<bound::RowCompare>()) term.test->inclusive = {true, true};
  measure(term);
}

std::optional<ColumnTest> Estimator::column_test(const bound::Expr& call, Comparison comparison, Oid collation,
                                                 TableFacts& table) {
  const bool is_list = call.is<bound::ArrayCompare>();
  const bool is_commuted = !is_list && register_of(*call.args[0]) < 0;
  const int column = table.column_in(register_of(*call.args[is_commuted ? 1 : 0]));
  ExprPtr operand = call.args[is_commuted ? 0 : 1];
  if (column == 0 || has_register(*operand) || !is_harmless(*operand, context_)) return std::nullopt;
  const bound::ValueType& type = table.relation().column(column).type;
  if (!is_sortable(type.oid, context_)) return std::nullopt;
  if (!is_list) {
    operand = in_order_of(type, operand, context_);
  } else if (!eval::have_one_order(type.oid, context_.base_type(operand->type.oid).element, context_)) {
    return std::nullopt;
  }
  if (operand == nullptr) return std::nullopt;
  ColumnTest test{.kind = is_list ? ColumnTest::list : ColumnTest::equality,
                  .column = column,
                  .collation = collation,
                  .is_negated = comparison == Comparison::not_equal};
  int side = 0;
  if (comparison != Comparison::equal && comparison != Comparison::not_equal) {
    test.kind = ColumnTest::range;
    side = (comparison == Comparison::less || comparison == Comparison::less_equal) != is_commuted ? 1 : 0;
    test.inclusive[side] = comparison == Comparison::less_equal || comparison == Comparison::greater_equal;
  }
  test.operands[side] = std::move(operand);
  return test;
}

/// Replaces the guess in `share`, if the test's values are known and can make a difference.
void Estimator::measure(Term& term) {
  ColumnTest& test = *term.test;
  TableFacts& table = *term.table;
  const bool is_key = table.is_key({&test.column, 1});
  const double length = test.kind == ColumnTest::equality ? 1
                        : test.kind == ColumnTest::list   ? length_of(*test.operands[0])
                                                          : 0;
  if (is_key && length > 0) return;
  double greatest_share = 1;
  if (test.kind != ColumnTest::range) {
    const std::optional<storage::Spread> spread = table.spread({&test.column, 1});
    if (length > 0) greatest_share = spread ? std::min(1.0, length * spread->top_share) : 0;
    test.is_even = length == 0 && spread && spread->top_share * table.rows() < fewest_gauged_rows;
  }
  if (test.is_negated && greatest_share > guess::anything) greatest_share = 1;
  if (const std::optional<double> share = measure(test, table, term.share, greatest_share)) {
    term.share = *share;
    term.is_measured = true;
    term.can_be_tried = is_harmless(*term.expr, context_) && (planner_.knowledge.likely || !has_parameter(*term.expr));
  }
}

/// None if the values are unknown. Parameters count only where runs are told apart by them, since a plan that was
/// made for one value serves all of its class.
std::optional<double> Estimator::measure(const ColumnTest& test, TableFacts& table, double guess,
                                         double greatest_share) {
  const bool is_gauged =
      table.rows() >= fewest_gauged_table_rows && greatest_share * table.rows() >= fewest_gauged_rows;
  Arena arena;
  std::array<Datum, 2> values{Datum::null(), Datum::null()};
  bool is_known = true;
  bool is_constant = true;
  for (std::size_t side = 0; side < values.size(); ++side) {
    const ExprPtr& operand = test.operands[side];
    if (operand == nullptr) continue;
    is_constant = is_constant && operand->is<bound::Constant>();
    const bool is_available = !has_parameter(*operand) || (is_gauged && planner_.knowledge.likely);
    const std::optional<Datum> value = is_available ? try_value(*operand, parameters(), context_, arena) : std::nullopt;
    is_known = is_known && value;
    values[side] = value.value_or(Datum::null());
  }
  std::optional<double> share;
  if (is_known) {
    share = ColumnMeasure(test, table.relation(), table.registers().stores.is_lone(), context_)
                .share(table.sample(), values, context_);
  }
  const auto is_same = [&](const Variable& other) {
    const auto is_equal = [](const ExprPtr& left, const ExprPtr& right) {
      return left && right ? bound::equal(*left, *right) : left == right;
    };
    return other.table == &table && other.test && other.test->column == test.column &&
           std::ranges::equal(other.test->operands, test.operands, is_equal);
  };
  if (is_gauged && !is_constant && variables_.size() < most_variables && std::ranges::none_of(variables_, is_same))
    variables_.push_back({&table, test, nullptr, share.value_or(guess), greatest_share});
  return share;
}

/// `right` may be null, for a value of which nothing is known.
double Estimator::equality_share(const ExprPtr& left, const ExprPtr& right) {
  const bool is_join = right != nullptr && has_register(*left) && has_register(*right);
  double most = 0;
  double known_share = 1;
  std::array<Column, 2> skewed;
  for (std::size_t side = 0; side < skewed.size(); ++side) {
    const ExprPtr& value = side == 0 ? left : right;
    if (value == nullptr || !has_register(*value)) continue;
    const Column column = column_of(value);
    const bool is_key = column.table != nullptr && column.table->is_key({&column.number, 1});
    const storage::Spread own = is_key ? storage::Spread{.distinct = column.table->rows()} : spread(value);
    most = std::max(most, own.distinct);
    known_share *= 1 - own.null_share;
    if (column.table == nullptr || !is_join) continue;
    // A tiny table is taken to have more rows than it has, and its keys must be too.
    if (own.distinct >= column.table->rows()) most = std::max(most, fewest_estimated_rows);
    if (own.top_share * own.distinct > 2) skewed[side] = column;
  }
  const double even = known_share / (most > 0 ? most : guess::distinct_values);
  return skewed[0].table != nullptr && skewed[1].table != nullptr
             ? std::max(even, common_values_share(skewed[0], skewed[1]))
             : even;
}

/// The share of the pairs of rows that agree in a value that is common on both sides.
double Estimator::common_values_share(Column left, Column right) {
  const bound::ValueType& type = left.table->relation().column(left.number).type;
  if (!eval::have_one_order(type.oid, right.table->relation().column(right.number).type.oid, context_)) return 0;
  const auto distribution = [&](Column column) {
    return &column.table->sample().distribution(
        sampled_column(column.table->relation(), column.number, type.collation, context_));
  };
  const storage::Distribution* ours = distribution(left);
  const storage::Distribution* theirs = distribution(right);
  double pairs = 0;
  for (const storage::Distribution::Group& group : ours->groups()) {
    const std::size_t matches = group.rows >= storage::fewest_telling_rows ? theirs->rows_equal_to(group.value) : 0;
    if (matches >= storage::fewest_telling_rows) pairs += static_cast<double>(group.rows * matches);
  }
  return pairs / static_cast<double>(ours->size() * theirs->size());
}

double Estimator::tried_share(const Term& term, double guess) {
  TableFacts* table = term.table;
  if (table == nullptr) return guess;
  if (!term.can_be_tried) {
    if (variables_.size() < most_variables && has_parameter(*term.expr) && is_harmless(*term.expr, context_) &&
        table->rows() >= fewest_gauged_table_rows)
      variables_.push_back({table, std::nullopt, term.expr, guess, 1});
    return guess;
  }
  if (!take_trial()) return guess;
  const auto outcome = Trial(table->registers(), table->sample(), parameters(), context_).count({&term.expr, 1});
  return outcome ? outcome->share() : guess;
}

double Estimator::logic_share(const bound::Expr& condition) {
  const bound::Logic::Kind kind = condition.as<bound::Logic>()->kind;
  if (kind == bound::Logic::conjunction) return selectivity(condition.args);
  double none = 1;
  for (const ExprPtr& operand : condition.args) none *= 1 - term(operand).share;
  // What held for every row that was tried may yet fail for a few.
  return kind == bound::Logic::negation ? std::max(none, 0.5 / Trial::most_rows) : 1 - none;
}

}  // namespace pgwisp::plan
