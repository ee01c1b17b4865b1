#include "sql/plan/ordering.h"

#include <algorithm>
#include <cmath>

#include "catalog/objects/relation.h"
#include "sql/plan/computed_tables.h"
#include "sql/plan/disturbance.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"

namespace pgwisp::plan {
namespace {

constexpr int most_order_attempts = 32;
/// Of showing a row to a heap of the best ones.
constexpr double heap_test_cost = 3;

double cost_of_top_rows(double rows, double wanted) {
  return rows > 2 * wanted ? rows * heap_test_cost + sort_cost(2 * wanted) : sort_cost(rows);
}

}  // namespace

bool is_small(const TableRegisters& table, const Planner& planner) {
  return !is_computed(*table.relation) && estimate_rows(table.stores, planner.context) <= most_rows_without_facts;
}

bool may_try_order(Planner& planner) { return has_facts(planner) && planner.order_attempts++ < most_order_attempts; }

std::size_t common_keys(std::span<const bound::SortKey> left, std::span<const bound::SortKey> right) {
  const auto are_same = [](const bound::SortKey& one, const bound::SortKey& other) {
    return one.order == other.order && bound::equal(*one.expr, *other.expr);
  };
  return std::ranges::mismatch(left, right, are_same).in1 - left.begin();
}

bool keeps_together(std::span<const bound::SortKey> order, const ExprList& keys) {
  if (order.empty()) return false;
  ExprList unsorted = keys;
  for (const bound::SortKey& key : order) {
    check_interrupts();
    if (std::erase_if(unsorted, [&](const ExprPtr& other) { return bound::equal(*other, *key.expr); }) == 0) break;
  }
  return unsorted.empty();
}

ExprList exprs_of(std::span<const bound::SortKey> keys) {
  ExprList exprs(keys.size());
  std::ranges::transform(keys, exprs.begin(), &bound::SortKey::expr);
  return exprs;
}

double ordering_cost(double rows, const WantedOrder& wanted, const Planner& planner) {
  return cost_of_top_rows(rows, wanted.rows) + (planner.enabled.sort ? 0 : cost_of_disabled);
}

double cost_of_first(double rows, const Path& path) {
  return path.startup_cost + std::min(1.0, rows / path.rows) * (path.cost - path.startup_cost);
}

WantedOrder before_filter(const WantedOrder& wanted, const ExprList& conjuncts, const Planner& planner) {
  if (conjuncts.empty() || wanted.rows == WantedOrder().rows) return wanted;
  return {wanted.keys, wanted.rows / selectivity(conjuncts, planner)};
}

Path sorted(const Path& input, const WantedOrder& wanted, std::size_t presorted_keys, const Planner& planner,
            Slot bound) {
  // System tables do not have PostgreSQL's order to begin with, so its ties would be no more than a shuffle.
  const bool is_stable = planner.reads_system_tables || disturbs_rows(planner);
  NodePtr root =
      make_node(node::Sort{{wanted.keys.begin(), wanted.keys.end()}, bound, presorted_keys, is_stable}, {input.root});
  if (presorted_keys == 0) {
    const double total = input.cost + ordering_cost(input.rows, wanted, planner);
    return costed(std::move(root), input.rows, total, total, true);
  }
  const double runs = estimate_groups(exprs_of(wanted.keys.first(presorted_keys)), input.rows, planner);
  const double run_rows = input.rows / runs;
  const double run_cost = cost_of_top_rows(run_rows, wanted.rows);
  return costed(std::move(root), input.rows, input.cost + runs * run_cost, cost_of_first(run_rows, input) + run_cost,
                true);
}

std::span<const bound::SortKey> merged_keys(std::span<const bound::SortKey> keys, const Columns& columns) {
  const auto is_column = [&](const bound::SortKey& key) {
    const Slot column = register_of(*key.expr) - columns.first;
    return column >= 0 && column < std::ssize(columns.types);
  };
  return {keys.begin(), std::ranges::find_if_not(keys, is_column)};
}

Path appended(std::vector<Path> branches, const Columns& columns, const WantedOrder& wanted, const Planner& planner) {
  const bool merges = std::ranges::any_of(branches, &Path::is_ordered);
  std::vector<NodePtr> roots;
  roots.reserve(branches.size());
  double rows = 0;
  double total = 0;
  double startup_cost = 0;
  for (Path& branch : branches) {
    if (merges && !branch.is_ordered) branch = sorted(branch, {wanted.keys}, 0, planner);
    if (merges || roots.empty()) startup_cost += branch.startup_cost;
    roots.push_back(branch.root);
    rows += branch.rows;
    total += branch.cost;
  }
  if (!merges) return costed(make_node(node::Append{}, std::move(roots)), rows, total, startup_cost);
  return costed(make_node(node::MergeAppend{columns, {wanted.keys.begin(), wanted.keys.end()}}, std::move(roots)), rows,
                total + rows * std::log2(static_cast<double>(branches.size())), startup_cost, true);
}

Path in_bucket_order(const Path& input, ExprList keys, double presumed_groups, const Planner&) {
  return blocked(input, make_node(node::BucketOrder{std::move(keys), presumed_groups}, {input.root}), input.rows, 0);
}

}  // namespace pgwisp::plan
