#include "sql/plan/index_union_path.h"

#include <algorithm>

#include "catalog/objects/relation.h"
#include "sql/plan/estimates.h"
#include "sql/plan/expression_facts.h"
#include "sql/plan/index_path.h"
#include "sql/plan/ordering.h"
#include "sql/plan/search_scan_path.h"

namespace pgwisp::plan {
namespace {

/// The other conjuncts are offered to the search for each alternative, so their number must stay small.
constexpr std::size_t most_conjuncts = 32;
/// Of testing an alternative on a row, in rows of a table scan.
constexpr double test_cost = 0.25;

std::optional<Path> path_for(const TableRegisters& table, const ExprPtr& disjunction, ExprList conjuncts,
                             Planner& planner) {
  ExprList alternatives;
  split_alternatives(disjunction, alternatives);
  const double table_rows = estimate_rows(table.stores, planner.context);
  const double rows = std::max(1.0, table_rows * selectivity(conjuncts, planner));
  const double scan_cost = table_rows * (1 + test_cost * static_cast<double>(alternatives.size())) +
                           (planner.enabled.seqscan ? 0 : cost_of_disabled);

  std::vector<NodePtr> searches;
  searches.reserve(alternatives.size());
  double found = 0;
  double total = 0;
  bool is_exact = true;
  for (const ExprPtr& alternative : alternatives) {
    check_interrupts();
    ExprList parts;
    split_conjuncts(alternative, parts);
    is_exact = is_exact && std::ranges::all_of(parts, [&](const ExprPtr& part) { return cannot_fail(*part, planner); });
    std::ranges::remove_copy(conjuncts, std::back_inserter(parts), disjunction);
    // A subplan is compiled in one place only.
    std::erase_if(parts, [](const ExprPtr& part) { return has_subplan(*part); });
    const std::optional<Path> search =
        search_candidates_path(table, parts, planner, IndexPaths(table, parts, planner).candidates());
    if (!search) return std::nullopt;
    searches.push_back(search->root);
    found += search->rows;
    total += search->cost + search->rows;
    if (total >= scan_cost) return std::nullopt;
  }
  if (is_exact) std::erase(conjuncts, disjunction);
  const Path all = costed(make_node(node::Append{}, std::move(searches)), found, total);
  return costed(make_node(node::IndexUnion{table, std::move(conjuncts)}, {all.root}), std::min(rows, found), total);
}

}  // namespace

std::optional<Path> index_union_path(const TableRegisters& table, const ExprList& conjuncts, Planner& planner) {
  std::optional<Path> best;
  if (table.relation->indexes.empty() || (!planner.enabled.bitmapscan && planner.enabled.seqscan) ||
      conjuncts.size() > most_conjuncts)
    return best;
  for (const ExprPtr& conjunct : conjuncts) {
    if (!is_disjunction(*conjunct) || is_volatile(*conjunct, planner)) continue;
    std::optional<Path> path = path_for(table, conjunct, conjuncts, planner);
    if (path && (!best || path->cost < best->cost)) best = std::move(path);
  }
  return best;
}

}  // namespace pgwisp::plan
