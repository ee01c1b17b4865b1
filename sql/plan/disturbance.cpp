#include "sql/plan/disturbance.h"

#include <algorithm>

#include "sql/plan/estimates.h"

namespace pgwisp::plan {
namespace {

template <class... Kinds>
bool is_node_of(const Node& node) {
  return (std::holds_alternative<Kinds>(node.work) || ...);
}

/// Whether its rows come in the order of its first input's.
bool passes_order_on(const Node& step) {
  if (const auto* window = std::get_if<node::Window>(&step.work)) return window->is_presorted;
  if (is_node_of<node::NestedLoop>(step)) {
    const auto* calls = std::get_if<node::FunctionScan>(&step.inputs[1]->work);
    return calls != nullptr && calls->expands_rows;
  }
  return is_node_of<node::Filter, node::Gate, node::Project, node::Limit, node::Lookup, node::LockRows, node::Modify>(
      step);
}

void add_disturbance(Path& path, std::span<const bound::SortKey> keys, bool must_shuffle, DisturbanceSite site,
                     Planner& planner) {
  const bool shuffles = must_shuffle || planner.enabled.row_order == RowOrder::shuffle;
  const std::uint64_t salt = static_cast<std::uint64_t>(site.block) << 32 | static_cast<std::uint32_t>(site.stage);
  Path disturbed =
      streamed(path, make_node(node::Disturb{{keys.begin(), keys.end()}, shuffles, salt}, {path.root}), path.rows);
  disturbed.is_ordered = path.is_ordered && !keys.empty();
  disturbed.presumed_rows = path.presumed_rows;
  disturbed.presumed_cost = path.presumed_cost;
  path = std::move(disturbed);
  note_flow(path, keys.empty() ? Flow::disturbed : Flow::sorted, planner);
}

}  // namespace

Flow flow_of(const NodePtr& node, const Planner& planner) {
  check_stack_depth();
  if (const auto noted = planner.flows.find(node); noted != planner.flows.end()) return noted->second;
  if (passes_order_on(*node)) return flow_of(node->inputs[0], planner);
  if (const auto* scan = std::get_if<node::SharedScan>(&node->work)) return flow_of(scan->query->root, planner);
  if (is_node_of<node::Values, node::FunctionScan, node::RecursiveUnion, node::WorkTableScan>(*node))
    return Flow::listed;
  if (is_node_of<node::Sort, node::BucketOrder>(*node)) return Flow::open;
  const auto is_stirred = [&](const NodePtr& input) {
    const Flow flow = flow_of(input, planner);
    return flow == Flow::disturbed || flow == Flow::mixed;
  };
  return std::ranges::any_of(node->inputs, is_stirred) ? Flow::mixed : Flow::open;
}

void note_flow(const Path& path, Flow flow, Planner& planner) {
  if (disturbs_rows(planner)) planner.flows[path.root] = flow;
}

bool disturb_rows(Path& path, DisturbanceSite site, Planner& planner) {
  if (!disturbs_rows(planner)) return false;
  const Flow flow = flow_of(path.root, planner);
  if (flow == Flow::disturbed || flow == Flow::listed || flow == Flow::ordered) return false;
  add_disturbance(path, {}, flow == Flow::mixed, site, planner);
  return true;
}

void disturb_ties(Path& path, std::span<const bound::SortKey> presorted, DisturbanceSite site, Planner& planner) {
  if (!disturbs_rows(planner)) return;
  const Flow flow = flow_of(path.root, planner);
  if (flow == Flow::disturbed) return;
  const bool has_disturbed_ties = !presorted.empty() && (flow == Flow::ordered || flow == Flow::sorted);
  add_disturbance(path, presorted, flow == Flow::mixed || has_disturbed_ties, site, planner);
}

Path seen(Path path, const Block& block, Planner& planner) {
  disturb_rows(path, {block.from.first_own_register, -1}, planner);
  return path;
}

}  // namespace pgwisp::plan
