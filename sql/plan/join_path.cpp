#include "sql/plan/join_path.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/facts/trial.h"
#include "sql/plan/index_path.h"
#include "sql/plan/joins/assembly.h"
#include "sql/plan/joins/estimated_pricing.h"
#include "sql/plan/joins/lookup.h"
#include "sql/plan/joins/presumed_pricing.h"
#include "sql/plan/joins/search.h"
#include "sql/plan/ordering.h"

namespace pgwisp::plan {
namespace {

/// The most items for which every order is tried: of small tables, and of others.
constexpr int most_small_items = 6;
constexpr int most_items = 11;
/// Beyond that, this many items are tried as the first.
constexpr int tried_first_items = 8;
/// Of trying every order of two items, in rows of a table scan. It doubles with each further item.
constexpr double least_search_cost = 100;
/// What PostgreSQL takes one row by its key to cost.
constexpr double presumed_look_up_cost = 8.17;

/// The items that can come first, the smallest first.
std::vector<int> first_items(const joins::Graph& graph, const joins::Search& search) {
  std::vector<int> items;
  for (int index = 0; index < graph.size(); ++index) {
    if (search.scans_of(index).head < 0) items.push_back(index);
  }
  std::ranges::stable_sort(items, {}, [&](int index) { return search.scans_of(index).rows; });
  return items;
}

Path single_item_path(joins::Graph& graph, const WantedOrder& wanted) {
  Path whole = graph.first_rows_of(0, wanted.keys.empty() ? wanted.rows : WantedOrder().rows);
  whole.is_ordered = false;
  if (graph.item_to_order(wanted.keys) < 0) return whole;
  // Reading everything in order cannot save what it would cost to estimate that on a sample.
  if (std::holds_alternative<node::SearchScan>(whole.root->work) && whole.cost < Trial::most_rows &&
      wanted.rows >= WantedOrder().rows)
    return whole;
  const std::optional<Path> ordered = graph.ordered_path_of(0, wanted);
  if (!ordered) return whole;
  return cost_of_first(wanted.rows, *ordered) <= whole.cost + ordering_cost(whole.rows, wanted, graph.planner())
             ? *ordered
             : whole;
}

/// Whether unique keys lead from one row to all the other items, so that the join has no order to follow.
bool gives_one_row(const joins::Graph& graph) {
  std::optional<joins::Side> reached;
  for (int index = 0; index < graph.size() && !reached; ++index) {
    if (graph.side_of(index).head < 0 && graph.has_one_match(index, {})) reached = graph.side_of(index);
  }
  joins::Pairing pairing;
  const auto reaches = [&](int index) {
    const joins::Side next = graph.side_of(index);
    if (reached->items.has(index) || !graph.may_join(*reached, next)) return false;
    graph.pair(*reached, next, pairing);
    if (!graph.has_one_match(index, pairing.condition)) return false;
    *reached = {reached->items | next.items, reached->neighbours | next.neighbours, reached->head};
    return true;
  };
  for (int count = 1; reached && count < graph.size(); ++count) {
    if (std::ranges::none_of(std::views::iota(0, graph.size()), reaches)) return false;
  }
  return reached.has_value();
}

/// One order is found greedily, and more are looked for only if that one costs more than looking does.
Path cheapest_join_path(joins::Graph& graph, const WantedOrder& wanted) {
  joins::EstimatedPricing pricing(graph, wanted);
  joins::Search search(graph, pricing);
  const std::vector<int> firsts = first_items(graph, search);
  const joins::Subset* best = &search.greedily_from(firsts[0], cost::hash_insert);
  const auto cost_of = [&](const joins::Subset& all) { return pricing.final_cost(all, pricing.choose(all)); };
  const auto consider = [&](const joins::Subset* all) {
    if (all != nullptr && cost_of(*all) < cost_of(*best)) best = all;
  };
  if (graph.size() > 2 && cost_of(*best) > least_search_cost * std::exp2(std::min(graph.size(), most_items) - 2)) {
    const joins::Subset* all = graph.size() <= most_items ? search.exhaustively() : nullptr;
    consider(all);
    const int tried =
        all != nullptr ? 0 : std::min({tried_first_items, 512 / graph.size(), static_cast<int>(firsts.size())});
    for (int place = 1; place < tried; ++place) consider(&search.greedily_from(firsts[place], cost::hash_insert));
    if (const int ordered = graph.item_to_order(wanted.keys); all == nullptr && ordered >= 0)
      consider(&search.greedily_from(ordered, cost::hash_insert));
  }
  return assemble(*best, pricing.choose(*best), graph, pricing, wanted, /*are_small=*/false);
}

Path small_tables_path(joins::Graph& graph, const WantedOrder& wanted) {
  if (graph.size() <= most_items && gives_one_row(graph)) {
    Path path = cheapest_join_path(graph, wanted);
    path.presumed_rows = 1;
    path.presumed_cost = graph.size() * presumed_look_up_cost;
    return path;
  }
  joins::PresumedPricing pricing(graph, wanted);
  joins::Search search(graph, pricing);
  const joins::Subset* all = graph.size() <= most_small_items ? search.exhaustively() : nullptr;
  if (all == nullptr) all = &search.greedily_from(first_items(graph, search)[0], presumed::row_cost);
  const joins::Candidate chosen = pricing.choose(*all);
  Path path = assemble(*all, chosen, graph, pricing, wanted, /*are_small=*/true);
  path.presumed_rows = all->rows;
  path.presumed_cost = chosen.cost;
  return path;
}

Path group_path(const JoinGroup& group, ExprList conjuncts, const WantedOrder& wanted, Planner& planner) {
  joins::Graph graph(group, std::move(conjuncts), planner);
  const Path joined = graph.size() == 1                      ? single_item_path(graph, wanted)
                      : joins::PresumedPricing::suits(graph) ? small_tables_path(graph, wanted)
                                                             : cheapest_join_path(graph, wanted);
  Path path = filtered(joined, graph.last_filters(), planner);
  if (!graph.gates().empty()) path = streamed(path, make_node(node::Gate{graph.gates()}, {path.root}), path.rows);
  path.presumed_rows = joined.presumed_rows;
  path.presumed_cost = joined.presumed_cost;
  return path;
}

/// Whether all the group's rows may be worth keeping in a hash table.
bool may_hash_rows(const JoinGroup& group, const Path& search, Planner& planner) {
  const auto may_repeat = [&](const JoinItem& item) { return joins::may_run_twice(item, planner); };
  const auto is_small_table = [&](const JoinItem& item) {
    const auto* table = std::get_if<TableRegisters>(&item.source);
    return table != nullptr && is_small(*table, planner);
  };
  const bool is_hashed = group.items.size() == 1 && std::holds_alternative<node::HashJoin>(search.root->work);
  return !search.is_ordered && !is_hashed && std::ranges::all_of(group.items, may_repeat) &&
         !std::ranges::all_of(group.items, is_small_table);
}

/// A subquery that an equality relates to an outer query may run for any number of that one's rows.
Path with_correlation_hashed(const Path& search, const JoinGroup& group, const ExprList& conjuncts, Planner& planner) {
  const Slot first = group.first_own_register;
  const auto is_correlated = [&](const ExprPtr& conjunct) { return reads_any(*conjunct, 0, first); };
  if (std::ranges::none_of(group.conjuncts, is_correlated) || !may_hash_rows(group, search, planner)) return search;
  ExprList own;
  node::HashJoin join;
  for (const ExprPtr& conjunct : conjuncts) {
    // A filter that could fail is spared the rows that the search would never have found.
    const bool may_be_early =
        group.items.size() == 1 ? cannot_fail(*conjunct, planner) : !is_volatile(*conjunct, planner);
    (may_be_early && !is_correlated(conjunct) ? own : join.conjuncts).push_back(conjunct);
  }
  join.keys = extract_join_keys(join.conjuncts, first, planner.next_register(), planner);
  if (join.keys.inner.empty()) return search;
  return joins::with_fallback(search, group_path(group, std::move(own), {}, planner), std::move(join), 1, planner);
}

}  // namespace

Path join_path(const JoinGroup& group, const ExprList& more_conjuncts, const WantedOrder& wanted, Planner& planner) {
  ExprList conjuncts = group.conjuncts;
  conjuncts.insert(conjuncts.end(), more_conjuncts.begin(), more_conjuncts.end());
  if (group.first_own_register == 0) return group_path(group, std::move(conjuncts), wanted, planner);
  return with_correlation_hashed(group_path(group, conjuncts, wanted, planner), group, conjuncts, planner);
}

}  // namespace pgwisp::plan
