#include "sql/plan/lower/inlined_calls.h"

#include <algorithm>

#include "catalog/bound/walk.h"
#include "catalog/transaction.h"
#include "sql/bind/binder.h"
#include "sql/context/routine_calls.h"
#include "sql/context/statement_context.h"
#include "sql/plan/lower/scope.h"

namespace pgwisp::plan {
namespace {

/// In calls of built-ins: an argument that costs more is not computed twice.
constexpr double dearest_repeated_argument = 10;
constexpr double cost_of_other_node = 0.1;

bool can_repeat(const bound::Expr& argument, StatementContext& context) {
  double cost = 0;
  const bool is_dear = bound::contains(argument, [&](const bound::Expr& part) {
    const auto* call = part.as<bound::Call>();
    const catalog::Routine* routine = call != nullptr ? &context.catalog().routine(call->function) : nullptr;
    if (routine != nullptr) {
      cost += routine->builtin != nullptr ? 1 : routine->cost;
    } else if (!part.args.empty()) {
      cost += cost_of_other_node;
    }
    return cost > dearest_repeated_argument || part.is<bound::Subplan>() || part.is<bound::Subquery>();
  });
  return !is_dear && volatility_of(argument, context) != Volatility::is_volatile;
}

/// Whether the expression is a call that may be worth a look at its function's body.
bool may_inline(const bound::Expr& expr, const Planner& planner) {
  const auto* call = expr.as<bound::Call>();
  return call != nullptr && planner.inlined.allowance > 0 && eval::is_user_function(call->function) &&
         std::ranges::count(planner.inlined.open, call->function) == 0;
}

template <class Node>
bool has_argument_with(const bound::Expr& call) {
  return bound::contains(call, [](const bound::Expr& part) { return part.is<Node>(); });
}

ExprPtr labelled_as(const bound::ValueType& type, const ExprPtr& value, Planner& planner) {
  const bool is_alike = value->type.oid == type.oid && value->type.collation == type.collation;
  return is_alike ? value : fold(bound::make_expr(bound::Cast{}, type, {value}), planner);
}

}  // namespace

int count_reads(const bound::Expr& body, int input) {
  int count = 0;
  bound::contains(body, [&](const bound::Expr& part) {
    count += static_cast<int>(part.node == bound::Node(bound::Parameter{input}));
    return false;
  });
  return count;
}

bool may_substitute(const bound::ExprList& arguments, const bound::Expr& body, StatementContext& context) {
  for (int input = 0; input < std::ssize(arguments); ++input) {
    if (count_reads(body, input) > 1 && !can_repeat(*arguments[input], context)) return false;
  }
  return true;
}

ExprPtr Scope::lower_argument(const bound::Expr& input) {
  const ExprPtr& argument = (*arguments_)[input.as<bound::Parameter>()->index];
  planner_.note_reads(*argument);
  return labelled_as(input.type, argument, planner_);
}

ExprPtr Scope::inline_value(const ExprPtr& written, const bound::Expr& call) {
  // A simple CASE in the body would take the subject of one outside for its own.
  if (!may_inline(call, planner_) || has_argument_with<bound::Subject>(call)) return nullptr;
  StatementContext& context = planner_.context;
  const auto [known, is_new] = planner_.inlined.bodies.try_emplace(written);
  if (is_new) known->second = context.routine_calls().inline_value(*written);
  if (known->second == nullptr || !may_substitute(call.args, *known->second, context)) return nullptr;

  const Oid function = call.as<bound::Call>()->function;
  if (eval::describe_function(function, context).volatility == Volatility::is_volatile) --planner_.volatile_calls;
  static const bound::Query no_query;
  Scope body(planner_, no_query, nullptr);
  body.arguments_ = &call.args;
  --planner_.inlined.allowance;
  planner_.inlined.open.push_back(function);
  const ExprPtr value = body.lower(known->second);
  planner_.inlined.open.pop_back();
  return labelled_as(call.type, value, planner_);
}

std::optional<Block> Scope::inline_set(const bound::Source& source) {
  const auto* functions = std::get_if<bound::FunctionSource>(&source.what);
  if (functions == nullptr || functions->items.size() != 1 || functions->with_ordinality) return std::nullopt;
  const bound::Expr& call = *functions->items[0].expr;
  StatementContext& context = planner_.context;
  if (!may_inline(call, planner_) || has_argument_with<bound::Subquery>(call) ||
      volatility_of(call, context) == Volatility::is_volatile)
    return std::nullopt;
  const Oid function = call.as<bound::Call>()->function;
  eval::describe_function(function, context);  // for the privilege
  const std::optional<InlineSet> set = context.routine_calls().inline_set(source);
  if (!set) return std::nullopt;
  const ExprList arguments = lower(call.args);

  Scope body(planner_, *set->query, nullptr);
  body.arguments_ = &arguments;
  --planner_.inlined.allowance;
  planner_.inlined.open.push_back(function);
  Block block = body.lower_query();
  planner_.inlined.open.pop_back();

  static const bound::Query no_query;
  Scope conversion(planner_, no_query, nullptr);
  conversion.bind_row({.columns = std::move(block.outputs)});
  block.outputs = conversion.lower(set->columns);
  return block;
}

}  // namespace pgwisp::plan
