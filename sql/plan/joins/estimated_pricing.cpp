#include "sql/plan/joins/estimated_pricing.h"

#include <algorithm>
#include <cmath>

#include "sql/plan/estimates.h"
#include "sql/plan/joins/lookup.h"
#include "sql/plan/ordering.h"

namespace pgwisp::plan::joins {
namespace {

/// What a row costs more when it is one of a few that an outer row leads to, and so is in no cache.
constexpr double scattered_row_cost = 4;
constexpr double hash_table_cost = 20;
constexpr double tested_pair_cost = 0.5;
/// A search that stops at its first match still reads about this many rows.
constexpr double rows_before_a_match = 4;
/// Of the outer rows, an anti-join is taken to keep at least this share.
constexpr double least_unmatched_share = 0.1;
constexpr double most_rows = 1e100;

bool stops_early(JoinType type) { return type == JoinType::semi || type == JoinType::anti; }

/// `matches` is the number for one outer row.
double joined_rows(JoinType type, double outer_rows, double matches) {
  if (type == JoinType::anti) return outer_rows * std::max(least_unmatched_share, 1 - matches);
  if (type == JoinType::semi) return outer_rows * std::min(1.0, matches);
  return outer_rows * (type == JoinType::left ? std::max(1.0, matches) : matches);
}

}  // namespace

/// A pairing, with one of its sides as the outer one.
struct EstimatedPricing::Join {
  Subset& joined;
  const Pairing& pairing;
  JoinType type;
  /// Of the pairs of rows, those whose keys are equal.
  double key_share;
  Candidate::Input outer;
  Candidate::Input inner;
  double outer_rows;
  double inner_rows;
  bool is_reversed = false;
  /// Of making a side distinct.
  double preparation_cost = 0;
};

EstimatedPricing::EstimatedPricing(Graph& graph, const WantedOrder& wanted)
    : graph_(graph), planner_(graph.planner()), wanted_(wanted), item_to_order_(graph.item_to_order(wanted.keys)) {
  graph.prefer_coarse_keys();
}

void EstimatedPricing::offer_scans(Subset& item) {
  const Path& whole = graph_.path_of(item.item);
  item.rows = item.is_single_row ? 1 : whole.rows;
  item.candidates.push_back({.startup_cost = whole.startup_cost, .cost = whole.cost});
  if (item.item != item_to_order_) return;
  if (const std::optional<Path> ordered = graph_.ordered_path_of(item.item, wanted_)) {
    item.candidates.push_back({.method = Candidate::ordered_scan,
                               .startup_cost = ordered->startup_cost,
                               .cost = ordered->cost,
                               .order = wanted_order});
  }
}

double EstimatedPricing::share_of(const Test& test) {
  const ExprPtr expr = graph_.expr_of(test);
  const auto [entry, is_new] = shares_.try_emplace(expr.get());
  if (is_new)
    entry->second = std::min(1.0, selectivity({&expr, 1}, planner_) / selectivity(test.link->implied, planner_));
  return entry->second;
}

// Several keys between the same two tables are seldom independent: together they take no more values than the smaller
// table has rows.
double EstimatedPricing::share_of_keys(const Subset& left, const Subset& right, const std::vector<Test>& condition) {
  double product = 1;
  double least = 1;
  for (const Test& test : condition) {
    if (!test.is_key()) continue;
    product *= share_of(test);
    least = std::min(least, share_of(test));
  }
  if (product == least) return product;
  const auto rows_of_common_table = [&](const Subset& side) {
    double rows = 0;
    side.items.for_each([&](int index) {
      const auto has_it = [&](const Test& test) { return !test.is_key() || test.link->items.has(index); };
      if (!std::ranges::all_of(condition, has_it)) return;
      const TableRegisters* table = graph_.item(index).table();
      rows = std::max(rows,
                      table != nullptr ? estimate_rows(table->stores, planner_.context) : graph_.path_of(index).rows);
    });
    return rows;
  };
  const double values = std::min(rows_of_common_table(left), rows_of_common_table(right));
  return values > 0 ? std::min(least, std::max(product, 1 / values)) : product;
}

double EstimatedPricing::distinct_rows(const Subset& side, const std::vector<Test>& condition) const {
  ExprList keys(condition.size());
  std::ranges::transform(condition, keys.begin(), [](const Test& test) { return test.right->expr; });
  return estimate_groups(keys, side.rows, planner_);
}

void EstimatedPricing::offer_joins(Subset& joined, const Subset& left, const Subset& right, const Pairing& pairing) {
  const double key_share = share_of_keys(left, right, pairing.condition);
  if (joined.rows == 0) {
    double matches = right.rows * key_share;
    for (const Test& test : pairing.condition) matches *= test.is_key() ? 1 : share_of(test);
    joined.rows = joined_rows(pairing.type, left.rows, matches);
    for (const Test& test : pairing.filters) joined.rows *= share_of(test);
  }
  joined.rows = std::clamp(joined.rows, 1.0, joined.is_single_row ? 1 : most_rows);

  const Join forwards{joined, pairing, pairing.type, key_share, {&left}, {&right}, left.rows, right.rows};
  const bool is_lateral = right.head >= 0 && graph_.item(right.head).is_lateral;
  if (!is_lateral) offer_hashes(forwards);
  offer_loops(forwards);
  if (is_lateral) return;

  Join backwards{joined, pairing, pairing.type, key_share, {&right}, {&left}, right.rows, left.rows, true};
  if (pairing.type == JoinType::left) {
    backwards.type = JoinType::right;
  } else if (pairing.type != JoinType::inner) {
    if (!graph_.item(right.head).can_be_distinct || pairing.condition.empty()) return;
    backwards.type = JoinType::inner;
    backwards.outer.is_distinct = true;
    backwards.outer_rows = distinct_rows(right, pairing.condition);
    backwards.preparation_cost = right.rows * cost::hash_search + backwards.outer_rows * cost::hash_insert;
  }
  offer_hashes(backwards);
  if (backwards.type == JoinType::inner) offer_loops(backwards);
}

void EstimatedPricing::offer_hashes(const Join& join) {
  const std::vector<Test>& condition = join.pairing.condition;
  const bool has_keys = std::ranges::any_of(condition, &Test::is_key);
  const bool has_tests = !std::ranges::all_of(condition, &Test::is_key);
  double tried = join.outer_rows * join.inner_rows * join.key_share;
  if (stops_early(join.type) && !has_tests) tried = std::min(tried, join.outer_rows);
  const bool is_enabled = has_keys ? planner_.enabled.hashjoin : planner_.enabled.nestloop;
  const double building = join.inner.subset->cheapest().cost + hash_table_cost + join.inner_rows * cost::hash_insert +
                          (is_enabled ? 0 : cost_of_disabled);
  offer(join, Candidate::hash, building,
        building + join.outer_rows * cost::hash_search +
            tried * (cost::restored_row + (has_tests ? tested_pair_cost : 0)));
}

void EstimatedPricing::offer_loops(const Join& join) {
  const int index = join.inner.subset->item;
  if (index < 0) return;
  const Item& item = graph_.item(index);
  const std::vector<Test>& condition = join.pairing.condition;
  const bool runs_once = join.outer.subset->is_single_row;
  const bool has_keys = std::ranges::any_of(condition, &Test::is_key);
  if (!item.is_lateral) {
    if (condition.empty() ? !runs_once : item.table() == nullptr && planner_.depth >= deepest_alternatives) return;
    // No search could beat what there is.
    const double least = join.outer.subset->cheapest().cost + join.outer_rows * cost::index_search / 2;
    if (std::isinf(wanted_.rows) && wanted_.keys.empty() && least > join.joined.cheapest().cost) return;
  }
  const Path& search = graph_.path_of(index, graph_.exprs_of(condition));
  double turn = search.cost + (runs_once || item.is_lateral ? 0 : search.rows * scattered_row_cost);
  // Unless a long loop can turn to hashing, only an index makes it safe from a wrong estimate.
  const bool is_safe = item.is_lateral || runs_once || (has_keys && may_run_twice(*item.source, planner_));
  if (!is_safe && turn >= graph_.path_of(index).cost / 2) return;
  if (stops_early(join.type) && search.rows > rows_before_a_match) {
    const double before_rows = std::min(turn, std::max(search.startup_cost, cost::index_search));
    turn = before_rows + (turn - before_rows) * rows_before_a_match / search.rows;
  }
  const double penalty = planner_.enabled.nestloop ? 0 : cost_of_disabled;
  offer(join, Candidate::loop, search.startup_cost + penalty, join.outer_rows * turn + penalty);
}

void EstimatedPricing::offer(const Join& join, Candidate::Method method, double added_startup_cost, double added_cost) {
  Candidate candidate{method, join.outer, join.inner, join.is_reversed};
  candidate.inner.candidate = &join.inner.subset->cheapest();
  for (const Candidate& outer : join.outer.subset->candidates) {
    candidate.outer.candidate = &outer;
    candidate.cost = std::min(most_rows, outer.cost + join.preparation_cost + added_cost);
    candidate.startup_cost = std::min(candidate.cost, outer.startup_cost + added_startup_cost);
    candidate.order = join.type == JoinType::right ? no_order : outer.order;
    join.joined.offer(candidate, !std::isinf(wanted_.rows));
  }
}

double EstimatedPricing::final_cost(const Subset& all, const Candidate& candidate) const {
  if (!wanted_.keys.empty() && candidate.order != wanted_order)
    return candidate.cost + ordering_cost(all.rows, wanted_, planner_);
  return candidate.startup_cost + std::min(1.0, wanted_.rows / all.rows) * (candidate.cost - candidate.startup_cost);
}

Candidate EstimatedPricing::choose(const Subset& all) {
  return *std::ranges::min_element(all.candidates, {},
                                   [&](const Candidate& candidate) { return final_cost(all, candidate); });
}

Path EstimatedPricing::path_of(NodePtr root, const Subset& joined, const Candidate& join, const Path&, const Path&) {
  return costed(std::move(root), joined.rows, join.cost, join.startup_cost);
}

}  // namespace pgwisp::plan::joins
