#include "sql/bind/expressions/aggregates.h"

#include <algorithm>
#include <climits>

#include "catalog/objects/routine.h"
#include "sql/bind/expressions/coercion.h"
#include "sql/bind/expressions/collation.h"
#include "sql/bind/expressions/expression.h"
#include "sql/bind/levels.h"
#include "sql/bind/queries/sorting.h"
#include "sql/bind/queries/windows.h"

namespace pgwisp::binding {
namespace {

constexpr std::size_t max_grouping_arguments = 31;

SqlError misuse(const syntax::Call& call, ErrorFormat<std::string> message) {
  return SqlError(SqlState::wrong_object_type, message, dotted(call.name)).at(call.location);
}

SqlError unimplemented(const syntax::Call& call, std::string_view message) {
  return SqlError(SqlState::feature_not_supported, "{}", message).at(call.location);
}

SqlError nested_aggregate(const Expr& inner) {
  return SqlError(SqlState::grouping_error, "aggregate function calls cannot be nested").at(inner.location);
}

const Expr* find_window_call(std::span<const ExprPtr> args) {
  for (const ExprPtr& arg : args) {
    const auto is_window_call = [](const Expr& node, int depth) { return depth == 0 && node.is<bound::WindowCall>(); };
    if (const Expr* found = find_node(*arg, is_window_call)) return found;
  }
  return nullptr;
}

/// The nearest queries whose columns and whose aggregates some expressions read.
struct NearestLevels {
  int column = INT_MAX;
  int aggregate = INT_MAX;
  const Expr* nearest_aggregate = nullptr;

  explicit NearestLevels(std::span<const ExprPtr> exprs) {
    for (const ExprPtr& expr : exprs) {
      walk(*expr, [&](const Expr& node, int depth) {
        if (const auto* read = node.as<bound::Column>(); read != nullptr && read->levels_up >= depth) {
          column = std::min(column, read->levels_up - depth);
        }
        if (const int level = aggregate_level(node) - depth; level >= 0 && level < aggregate) {
          aggregate = level;
          nearest_aggregate = &node;
        }
        return Walk::enter;
      });
    }
  }
};

/// Finds the query that an aggregate belongs to, which is the nearest one that it reads, and checks that
/// it may stand there. The first `direct` operands are computed once for a group.
int place_aggregate(Scope& scope, std::span<const ExprPtr> args, std::size_t direct, std::string_view what,
                    int location) {
  const NearestLevels read(args.subspan(direct));
  const int nearest = std::min(read.column, read.aggregate);
  const int level = nearest == INT_MAX ? 0 : scope.level_within_action(nearest);
  if (read.aggregate == level) throw nested_aggregate(*read.nearest_aggregate);
  const NearestLevels once(args.first(direct));
  if (once.column < level) {
    throw SqlError(SqlState::grouping_error,
                   "outer-level aggregate cannot contain a lower-level variable in its direct arguments")
        .at(location);
  }
  if (once.aggregate <= level) throw nested_aggregate(*once.nearest_aggregate);
  if (const Expr* window = scope.has_window_calls ? find_window_call(args) : nullptr) {
    throw SqlError(SqlState::grouping_error, "aggregate function calls cannot contain window function calls")
        .at(window->location);
  }
  Scope& owner = scope.outer(level);
  if (!owner.clause.allows(Clause::aggregates)) {
    throw SqlError(SqlState::grouping_error, "{} are not allowed in {}", what, owner.clause.name).at(location);
  }
  if (!owner.first_aggregate) owner.first_aggregate = location;
  return level;
}

/// Checks WITHIN GROUP against the routine, and gives the number of direct arguments.
std::size_t check_within_group(Binder& binder, const syntax::Call& call, ResolvedCall& resolved) {
  const catalog::Routine& routine = resolved.routine;
  if (!routine.is_ordered_set) {
    if (call.within_group) throw misuse(call, "{} is not an ordered-set aggregate, so it cannot have WITHIN GROUP");
    return 0;
  }
  if (!call.within_group) throw misuse(call, "WITHIN GROUP is required for ordered-set aggregate {}");
  if (call.over != nullptr) {
    throw unimplemented(call, "OVER is not supported for ordered-set aggregate " + dotted(call.name));
  }
  const std::size_t direct = resolved.args.size() - call.order_by.size();
  const std::size_t aggregated = call.order_by.size();
  // A VARIADIC parameter among the direct ones stands for the aggregated ones too.
  const auto declared = static_cast<std::size_t>(routine.direct_arity);
  const bool has_variadic_direct = routine.is_variadic && declared == routine.input_types.size();
  if (has_variadic_direct ? routine.is_hypothetical && direct != declared - 1 + aggregated : direct != declared) {
    throw SqlError(SqlState::undefined_function, "function {} does not exist with {} direct arguments",
                   dotted(call.name), direct)
        .at(call.location);
  }
  for (std::size_t index = direct; routine.is_hypothetical && index < direct + aggregated; ++index) {
    std::array pair{resolved.args[index], resolved.args[index - aggregated]};
    unify(binder, pair, "WITHIN GROUP");
    require_collation(binder, pair);
    resolved.args[index] = pair[0];
    resolved.args[index - aggregated] = pair[1];
  }
  return direct;
}

ExprPtr bind_filter(Scope& scope, const syntax::Call& call) { return bind_condition(scope, call.filter, {"FILTER"}); }

/// Adds the sort keys after the arguments.
std::vector<bound::SortOrder> bind_order(Scope& scope, const syntax::Call& call, ExprList& args, std::size_t direct) {
  Binder& binder = scope.binder;
  const std::size_t count = args.size();
  for (std::size_t index = 0; call.distinct && index < count; ++index) {
    args[index] = resolve_unknown(binder, args[index]);
    require_groupable(binder, args[index]);
    require_sortable(binder, args[index]);
  }
  std::vector<bound::SortOrder> order;
  for (const syntax::SortItem& item : call.order_by) {
    ExprPtr key = call.within_group ? args[direct + order.size()] : bind_value(scope, *item.expr);
    key = resolve_unknown(binder, key);
    order.push_back(bind_sort_order(scope, item, key));
    if (call.distinct) {
      const auto is_key = [&](const ExprPtr& arg) {
        return equal(without_implicit_casts(*arg), without_implicit_casts(*key));
      };
      const auto found = std::ranges::find_if(args.begin(), args.begin() + count, is_key);
      if (found == args.begin() + count) {
        throw SqlError(SqlState::invalid_column_reference,
                       "in an aggregate with DISTINCT, ORDER BY expressions must appear in argument list")
            .at(start_of(*key));
      }
      key = *found;
    }
    args.push_back(std::move(key));
  }
  return order;
}

ExprPtr bind_window_call(Scope& scope, const syntax::Call& call, ResolvedCall resolved,
                         const ExprPtr& set_call_before) {
  Binder& binder = scope.binder;
  ExprList& args = resolved.args;
  if (call.distinct) throw unimplemented(call, "DISTINCT is not implemented for window functions");
  if (!call.order_by.empty()) throw unimplemented(call, "aggregate ORDER BY is not implemented for window functions");
  if (call.filter != nullptr && resolved.routine.kind == catalog::RoutineKind::window) {
    throw unimplemented(call, "FILTER is not implemented for non-aggregate window functions");
  }
  refuse_sets_since(scope, set_call_before, "window function calls");
  if (const Expr* inner = scope.has_window_calls ? find_window_call(args) : nullptr) {
    throw SqlError(SqlState::windowing_error, "window function calls cannot be nested").at(inner->location);
  }
  if (!scope.clause.allows(Clause::windows)) {
    throw SqlError(SqlState::windowing_error, "window functions are not allowed in {}", scope.clause.name)
        .at(call.location);
  }
  const ValueType type = derived_type(binder, resolved.result, -1, args);
  bound::WindowCall node{resolved.routine.oid, common_collation(binder, args), 0, call.filter != nullptr};
  if (node.has_filter) args.push_back(bind_filter(scope, call));
  node.window = find_window(scope, *call.over);
  scope.has_window_calls = true;
  return make_expr(node, type, std::move(args), call.location);
}

}  // namespace

ExprPtr bind_aggregate(Scope& scope, const syntax::Call& call, ResolvedCall resolved, const ExprPtr& set_call_before) {
  Binder& binder = scope.binder;
  if (resolved.routine.kind == catalog::RoutineKind::window) {
    if (call.over == nullptr) throw misuse(call, "window function {} requires an OVER clause");
    if (call.within_group) throw misuse(call, "window function {} cannot have WITHIN GROUP");
    return bind_window_call(scope, call, std::move(resolved), set_call_before);
  }
  const std::size_t direct = check_within_group(binder, call, resolved);
  if (resolved.args.empty() && !call.star) {
    throw misuse(call, "{}(*) must be used to call a parameterless aggregate function");
  }
  if (call.over != nullptr) return bind_window_call(scope, call, std::move(resolved), set_call_before);

  ExprList& args = resolved.args;
  const ValueType type = derived_type(binder, resolved.result, -1, args);
  bound::AggregateCall node{.function = resolved.routine.oid,
                            .distinct = call.distinct,
                            .has_filter = call.filter != nullptr,
                            .variadic_array = call.variadic && resolved.routine.is_variadic};
  // Each column of a hypothetical row has a collation of its own.
  if (!call.within_group || !resolved.routine.is_variadic) node.input_collation = common_collation(binder, args);
  node.order = bind_order(scope, call, args, direct);
  refuse_sets_since(scope, set_call_before, "aggregate function calls");
  if (node.has_filter) args.push_back(bind_filter(scope, call));
  node.levels_up = place_aggregate(scope, args, direct, "aggregate functions", call.location);
  return make_expr(std::move(node), type, std::move(args), call.location);
}

ExprPtr bind_grouping_call(Scope& scope, const syntax::Grouping& grouping) {
  if (grouping.args.size() > max_grouping_arguments) {
    throw SqlError(SqlState::too_many_arguments, "GROUPING must have fewer than {} arguments",
                   max_grouping_arguments + 1)
        .at(grouping.location);
  }
  ExprList args;
  args.reserve(grouping.args.size());
  for (const syntax::Expr* arg : grouping.args) args.push_back(bind_value(scope, *arg));
  const int level = place_aggregate(scope, args, 0, "grouping operations", grouping.location);
  return make_expr(bound::Grouping{level}, int4_type, std::move(args), grouping.location);
}

}  // namespace pgwisp::binding
