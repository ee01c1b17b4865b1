#include "sql/plan/grouping_path.h"

#include <algorithm>

#include "catalog/operator_classes.h"
#include "sql/context/statement_context.h"
#include "sql/plan/disturbance.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/from_path.h"
#include "sql/plan/index_path.h"
#include "sql/plan/presumed/stages.h"

namespace pgwisp::plan {
namespace {

constexpr double rows_of_a_set_call = 10;

/// Whether each row of FROM goes into one group, by all the keys, of which there are some.
bool has_plain_keys(const Block& block) {
  const Grouping& grouping = *block.grouping;
  return !grouping.keys.empty() && grouping.sets.size() == 1 && grouping.sets[0].size() >= grouping.keys.size() &&
         block.sets_before_grouping.empty();
}

/// Removes the conjuncts that decide on a group by its keys alone, and returns them as tests of its rows.
ExprList take_conjuncts_on_keys(ExprList& having, const Block& block, const Planner& planner) {
  const Grouping& grouping = *block.grouping;
  ExprList taken;
  if (!has_plain_keys(block)) return taken;
  std::erase_if(having, [&](ExprPtr conjunct) {
    if (has_subplan(*conjunct)) return false;
    SlotList read;
    collect_registers(*conjunct, read);
    for (const Slot slot : read) {
      const auto key = std::ranges::find(grouping.keys, slot, &Computed::slot);
      if (key != grouping.keys.end()) {
        conjunct = substitute(conjunct, slot, {key->expr});
      } else if (slot >= block.from.first_own_register) {
        return false;
      }
    }
    if (is_volatile(*conjunct, planner)) return false;
    taken.push_back(conjunct);
    return true;
  });
  return taken;
}

/// If all aggregates are `min` and `max` of indexed values: just the rows at the ends of those indexes.
std::optional<Path> extreme_rows_path(const Block& block, Planner& planner) {
  const Grouping& grouping = *block.grouping;
  if (!grouping.keys.empty() || grouping.aggregates.empty() || block.from.items.size() != 1) return std::nullopt;
  const auto* table = std::get_if<TableRegisters>(&block.from.items[0].source);
  const auto is_unsafe = [&](const ExprPtr& conjunct) { return is_volatile(*conjunct, planner); };
  if (table == nullptr || std::ranges::any_of(block.from.conjuncts, is_unsafe)) return std::nullopt;
  std::vector<NodePtr> ends;
  double total = 0;
  for (const GroupCall& call : grouping.aggregates) {
    const Intrinsic which = eval::describe_function(call.function, planner.context).intrinsic;
    if ((which != Intrinsic::minimum && which != Intrinsic::maximum) || call.filter ||
        call.arguments[0]->type.collation != call.collation || is_unsafe(call.arguments[0]))
      return std::nullopt;
    const bound::SortKey key{call.arguments[0], {.descending = which == Intrinsic::maximum}};
    const IndexPaths indexes(*table, block.from.conjuncts, planner);
    const std::optional<Path> ordered = indexes.ordered({{&key, 1}, 1}, true);
    const std::optional<Path> narrowed = indexes.narrowed();
    if (!ordered || (narrowed && narrowed->cost < cost_of_first(1, *ordered))) return std::nullopt;
    total += cost_of_first(1, *ordered);
    ends.push_back(
        make_node(node::Limit{{.count = bound::make_constant(Datum::of_integer(1), {oid::int8})}}, {ordered->root}));
  }
  const auto count = static_cast<double>(ends.size());
  return costed(make_node(node::Append{}, std::move(ends)), count, total);
}

/// An order by all the keys, which begins with as much of the wanted one as it can.
struct GroupOrder {
  GroupOrder(const Grouping& grouping, std::span<const bound::SortKey> wanted) {
    std::vector<const Computed*> rest;
    rest.reserve(grouping.keys.size());
    for (const Computed& key : grouping.keys) rest.push_back(&key);
    for (const bound::SortKey& sorted : wanted) {
      const auto found = std::ranges::find_if(rest, [&](const Computed* key) {
        return sorted.expr->node == bound::Node(bound::Register{key->slot}) && sorted.expr->type == key->expr->type;
      });
      if (found == rest.end()) break;
      add(**found, sorted.order);
      rest.erase(found);
    }
    wanted_keys = of_rows.size();
    for (const Computed* key : rest) add(*key, {});
  }

  void add(const Computed& key, bound::SortOrder order) {
    of_rows.push_back({key.expr, order});
    of_groups.push_back({register_expr(key.slot, key.expr->type), order});
  }

  SortKeys of_rows;
  SortKeys of_groups;
  /// How many of the keys are wanted ones.
  std::size_t wanted_keys = 0;
};

/// The rows to group. If they are sorted by the keys, the order is that which the groups will have.
OrderedPath rows_to_group(const Block& block, const ExprList& keys, const ExprList& conjuncts,
                          const WantedOrder& wanted, Planner& planner) {
  const Grouping& grouping = *block.grouping;
  // With neither keys nor aggregates, the one group is the same whatever the rows are.
  if (grouping.keys.empty() && grouping.aggregates.empty()) return {Path{single_row()}};
  if (std::optional<Path> ends = extreme_rows_path(block, planner)) return {*ends};
  const auto can_sort_by = [&](const ExprPtr& key) {
    return catalog::is_sortable(planner.context.catalog(), key->type.oid) && !is_volatile(*key, planner);
  };
  if (has_plain_keys(block) && has_facts(planner) && std::ranges::all_of(keys, can_sort_by)) {
    GroupOrder order(grouping, wanted.keys);
    if (wanted.keys.empty() || order.wanted_keys > 0) {
      const GroupingStage stage{
          keys, {order.of_rows, wanted.rows}, wanted.keys.empty() ? GroupingStage::nothing : GroupingStage::groups};
      OrderedPath rows = from_path(block.from, conjuncts, stage, planner);
      if (rows.order.empty()) return rows;
      if (rows.order.size() < keys.size()) rows.path = sorted(rows.path, {order.of_rows}, rows.order.size(), planner);
      return {rows.path, std::move(order.of_groups)};
    }
  }
  return {join_path(block.from, conjuncts, {}, planner)};
}

/// Rows that come sorted by the keys stay so.
void disturb_grouped_rows(OrderedPath& rows, const Block& block, const ExprList& keys, Planner& planner) {
  const std::vector<GroupCall>& calls = block.grouping->aggregates;
  if (!disturbs_rows(planner) || (calls.empty() && keys.empty())) return;
  const DisturbanceSite site{block.from.first_own_register, -2};
  const Flow flow = flow_of(rows.path.root, planner);
  const bool all_sort = std::ranges::none_of(calls, [](const GroupCall& call) { return call.order.empty(); });
  if (!all_sort && (flow == Flow::listed || flow == Flow::ordered)) return;
  SortKeys together;
  if (!rows.order.empty()) {
    for (const ExprPtr& key : keys) together.push_back({key, {}});
  }
  disturb_ties(rows.path, together, site, planner);
}

/// Hashed groups come in the order of their first rows, but set after set.
void note_order_of_groups(const Path& groups, const Path& rows, const Grouping& grouping, Planner& planner) {
  if (!disturbs_rows(planner) || grouping.sets.size() != 1) return;
  if (grouping.keys.empty() || flow_of(rows.root, planner) == Flow::disturbed)
    note_flow(groups, grouping.keys.empty() ? Flow::listed : Flow::disturbed, planner);
}

}  // namespace

OrderedPath grouping_path(const Block& block, const ExprList& pushed, const WantedOrder& wanted, Planner& planner) {
  const Grouping& grouping = *block.grouping;
  ExprList having = block.having;
  having.insert(having.end(), pushed.begin(), pushed.end());
  const ExprList on_rows = take_conjuncts_on_keys(having, block, planner);
  ExprList keys(grouping.keys.size());
  std::ranges::transform(grouping.keys, keys.begin(), &Computed::expr);

  OrderedPath result = rows_to_group(block, keys, on_rows, before_filter(wanted, having, planner), planner);
  const bool is_sorted = !result.order.empty();
  std::optional<presumed::Rows> expected;
  if (has_plain_keys(block) && !is_sorted) expected = presumed::rows_of(block.from, on_rows, result.path, planner);

  disturb_grouped_rows(result, block, keys, planner);
  const Path rows = with_sets(result.path, block.sets_before_grouping);
  const double groups = estimate_groups(keys, rows.rows, planner) * static_cast<double>(grouping.sets.size());
  NodePtr root = make_node(node::Aggregate{grouping, is_sorted}, {rows.root});
  result.path = is_sorted ? streamed(rows, std::move(root), groups, rows.rows)
                          : blocked(rows, std::move(root), groups, rows.rows * cost::hash_search);
  note_order_of_groups(result.path, rows, grouping, planner);
  if (expected) presumed::arrange_groups(block, *expected, result, planner);
  if (keys.empty() && !has_facts(planner) && !planner.reads_system_tables) expected.emplace();
  result.path = filtered(result.path, std::move(having), planner);
  if (expected) {
    result.path.presumed_rows = expected->count;
    result.path.presumed_cost = expected->cost;
  }
  return result;
}

Path with_sets(Path path, const SetLevels& levels) {
  for (const std::vector<SetItem>& level : levels) {
    const double rows = path.rows * rows_of_a_set_call;
    path = streamed(path,
                    make_node(node::NestedLoop{JoinType::inner},
                              {path.root, make_node(node::FunctionScan{.items = level, .expands_rows = true})}),
                    rows, rows);
  }
  return path;
}

}  // namespace pgwisp::plan
