#include "sql/plan/joins/lookup.h"

#include "sql/plan/computed_tables.h"
#include "sql/plan/estimates.h"
#include "sql/plan/ordering.h"

namespace pgwisp::plan::joins {
namespace {

/// Two paths for a subquery double the plan, and so do those inside it, down to this depth.
constexpr int deepest_doubling = 2;

void share_values(Node& node) {
  check_stack_depth();
  if (auto* values = std::get_if<node::Values>(&node.work)) values->is_shared = true;
  for (const NodePtr& input : node.inputs) share_values(*input);
}

}  // namespace

bool may_run_twice(const JoinItem& item, const Planner& planner) {
  if (planner.volatile_calls > 0 && !std::holds_alternative<TableRegisters>(item.source)) return false;
  if (const auto* table = std::get_if<TableRegisters>(&item.source)) return !is_computed(*table->relation);
  return planner.depth < deepest_doubling && !std::holds_alternative<Path>(item.source) && !planner.writes;
}

Path with_fallback(const Path& search, const Path& all, node::HashJoin join, double patience, const Planner& planner) {
  if (!planner.enabled.hashjoin || all.cost >= cost_of_disabled) return search;
  share_values(*all.root);
  const double budget = patience * (all.cost + all.rows * cost::hash_insert);
  const Path hashed = costed(make_node(std::move(join), {single_row(), all.root}), search.rows, all.cost);
  const node::Lookup lookup{hashed.root, static_cast<std::int64_t>(budget / std::max(1.0, search.cost)),
                            static_cast<std::int64_t>(budget / cost::index_row)};
  return streamed(search, make_node(lookup, {search.root}), search.rows);
}

}  // namespace pgwisp::plan::joins
