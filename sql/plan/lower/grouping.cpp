#include <algorithm>
#include <numeric>

#include "base/sql_error.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/lower/scope.h"

namespace pgwisp::plan {
namespace {

using bound::Expr;

/// Whether `inner`, written `levels` queries inside the one that has `outer`, is the same expression.
bool is_same_from_inside(const Expr& inner, int levels, const Expr& outer) {
  check_stack_depth();
  if (const auto* column = inner.as<bound::Column>()) {
    return outer.node == bound::Node(bound::Column{column->levels_up - levels, column->source, column->number});
  }
  return inner.node == outer.node && inner.type == outer.type &&
         std::ranges::equal(inner.args, outer.args, [&](const ExprPtr& left, const ExprPtr& right) {
           return is_same_from_inside(*left, levels, *right);
         });
}

bool are_equal(const ExprPtr& left, const ExprPtr& right) {
  return left && right ? bound::equal(*left, *right) : left == right;
}

bool is_same_call(const GroupCall& left, const GroupCall& right) {
  return left.function == right.function && left.distinct == right.distinct && left.collation == right.collation &&
         left.variadic_array == right.variadic_array && left.order.empty() && right.order.empty() &&
         are_equal(left.filter, right.filter) && std::ranges::equal(left.arguments, right.arguments, are_equal);
}

}  // namespace

void Scope::lower_grouping() {
  Grouping& grouping = block_.grouping.emplace();
  sets_ = &block_.sets_before_grouping;
  for (const ExprPtr& written : query_.group_by) {
    ExprPtr key = lower(written);
    grouping.keys.push_back({planner_.new_registers(), std::move(key)});
  }
  sets_ = nullptr;
  grouping.sets = query_.grouping_sets;
  if (grouping.sets.empty()) {
    std::vector<int>& all = grouping.sets.emplace_back(grouping.keys.size());
    std::iota(all.begin(), all.end(), 0);
  }
  sees_groups_ = true;
  block_.having = lower_conjuncts(query_.having);
}

ExprPtr Scope::group_key_for(const Expr& expr) const {
  // Equal keys may differ in the sets that have them; an output that is one of them is that one.
  for (std::size_t key = 0; key < query_.group_by.size(); ++key) {
    if (&expr == query_.group_by[key].get()) return register_expr(block_.grouping->keys[key].slot, expr.type);
  }
  for (std::size_t key = 0; key < query_.group_by.size(); ++key) {
    if (bound::equal(expr, *query_.group_by[key])) return register_expr(block_.grouping->keys[key].slot, expr.type);
  }
  return nullptr;
}

// A register that is made while a subquery is being lowered is not shared with other expressions, since
// the subquery's items would take it for one of their own.
ExprPtr Scope::grouped(const ExprPtr& value, bool may_share) {
  Grouping& grouping = *block_.grouping;
  const auto is_value = [&](const Computed& known) { return bound::equal(*known.expr, *value); };
  if (const auto key = std::ranges::find_if(grouping.keys, is_value); key != grouping.keys.end())
    return register_expr(key->slot, value->type);
  const auto known = may_share ? std::ranges::find_if(grouping.dependents, is_value) : grouping.dependents.end();
  if (known != grouping.dependents.end()) return register_expr(known->slot, value->type);
  return register_expr(grouping.dependents.emplace_back(Computed{planner_.new_registers(), value}).slot, value->type);
}

ExprPtr Scope::lower_aggregate(const bound::AggregateCall& call, const Expr& expr) {
  Scope& owner = outer(call.levels_up);
  const std::size_t mark = planner_.reads.size();
  const int earlier_volatile_calls = planner_.volatile_calls;
  GroupCall lowered{.function = call.function,
                    .result_type = expr.type.oid,
                    .collation = call.input_collation,
                    .distinct = call.distinct,
                    .variadic_array = call.variadic_array};
  const std::size_t argument_count = expr.args.size() - call.order.size() - static_cast<int>(call.has_filter);
  const std::size_t direct_count =
      eval::describe_function(call.function, planner_.context).is_ordered_set ? argument_count - call.order.size() : 0;
  auto operand = expr.args.begin();
  while (lowered.direct_arguments.size() < direct_count) lowered.direct_arguments.push_back(lower(*operand++));

  const bool saw_groups = std::exchange(owner.sees_groups_, false);
  const bool here_saw_groups = std::exchange(sees_groups_, false);
  while (lowered.arguments.size() < argument_count - direct_count) lowered.arguments.push_back(lower(*operand++));
  for (const bound::SortOrder& order : call.order) lowered.order.push_back({lower(*operand++), order});
  if (call.has_filter) lowered.filter = lower(*operand);
  sees_groups_ = here_saw_groups;
  owner.sees_groups_ = saw_groups;

  std::vector<GroupCall>& aggregates = owner.block_.grouping->aggregates;
  if (&owner == this && earlier_volatile_calls == planner_.volatile_calls) {
    const auto known =
        std::ranges::find_if(aggregates, [&](const GroupCall& other) { return is_same_call(lowered, other); });
    if (known != aggregates.end()) return register_expr(known->slot, expr.type);
  }
  lowered.slot = planner_.new_registers();
  // The subquery reads the aggregate's result, not what went into it.
  if (&owner != this) {
    const SlotList further_out = planner_.reads_since(mark, owner.block_.from.first_own_register);
    planner_.reads.resize(mark);
    planner_.reads.insert(planner_.reads.end(), further_out.begin(), further_out.end());
  }
  return register_expr(aggregates.emplace_back(std::move(lowered)).slot, expr.type);
}

ExprPtr Scope::lower_grouping_call(const bound::Grouping& call, const Expr& expr) {
  Scope& owner = outer(call.levels_up);
  const ExprList& keys = owner.query_.group_by;
  Grouping::Mask mask{planner_.new_registers(), {}};
  for (const ExprPtr& argument : expr.args) {
    const auto key = std::ranges::find_if(
        keys, [&](const ExprPtr& candidate) { return is_same_from_inside(*argument, call.levels_up, *candidate); });
    if (key == keys.end()) {
      throw SqlError(SqlState::grouping_error,
                     "arguments to GROUPING must be grouping expressions of the associated query level")
          .at(argument->location);
    }
    mask.keys.push_back(static_cast<int>(key - keys.begin()));
  }
  return register_expr(owner.block_.grouping->masks.emplace_back(std::move(mask)).slot, expr.type);
}

ExprPtr Scope::lower_window_call(const bound::WindowCall& call, const Expr& expr) {
  SetLevels* const later_sets = std::exchange(sets_, &block_.sets_before_windows);
  const std::size_t set_depth = set_depth_;
  window_stages_.resize(query_.windows.size(), -1);
  if (window_stages_[call.window] < 0) {
    bound::Window window = query_.windows[call.window];
    window.partition_by = lower(window.partition_by);
    window.order_by = lower(window.order_by);
    window.start.offset = lower_optional(window.start.offset);
    window.end.offset = lower_optional(window.end.offset);
    window_stages_[call.window] = static_cast<int>(block_.windows.size());
    block_.windows.push_back({std::move(window), {}});
  }
  GroupCall lowered{.function = call.function,
                    .result_type = expr.type.oid,
                    .collation = call.input_collation,
                    .arguments = lower(expr.args)};
  if (call.has_filter) {
    lowered.filter = lowered.arguments.back();
    lowered.arguments.pop_back();
  }
  sets_ = later_sets;
  set_depth_ = set_depth;
  lowered.slot = planner_.new_registers();
  return register_expr(block_.windows[window_stages_[call.window]].calls.emplace_back(std::move(lowered)).slot,
                       expr.type);
}

}  // namespace pgwisp::plan
