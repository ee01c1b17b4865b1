#include "sql/plan/explain.h"

#include <fmt/core.h>

#include <set>

#include "base/buffer.h"
#include "runtime/interrupts.h"
#include "sql/plan/description.h"
#include "types/json/jsonb.h"

namespace pgwisp {
namespace {

std::string json_string(std::string_view text) {
  Buffer quoted;
  write_json_string(quoted, text);
  return std::string(quoted.view());
}

/// The node, or the first one under it that is worth a line.
const plan::Node& shown(const plan::Node& node) {
  const plan::Node* current = &node;
  while (std::holds_alternative<plan::node::Project>(current->work)) current = current->inputs[0].get();
  return *current;
}

class PlanPrinter {
 public:
  PlanPrinter(const ExplainOptions& options, eval::RowCounters& counters, StatementContext& context)
      : options_(options), counters_(counters), context_(context) {}

  void add_lines(const plan::Node& node, std::size_t depth, std::vector<std::string>& lines) {
    check_stack_depth();
    const plan::Description description = plan::describe(node, context_);
    std::string line = depth == 0 ? description.name : std::string(6 * depth - 4, ' ') + "->  " + description.name;
    if (!description.index.empty()) line += " using " + description.index;
    if (!description.relation.empty()) line += " on " + description.relation;
    if (options_.costs)
      line += fmt::format("  (cost=0.00..{:.2f} rows={:.0f} width=0)", node.estimated_cost, node.estimated_rows);
    if (const eval::RowCounter* counter = counter_of(node)) {
      line += counter->starts == 0
                  ? " (never executed)"
                  : fmt::format(" (actual rows={} loops={})", counter->rows / counter->starts, counter->starts);
    }
    lines.push_back(std::move(line));
    for (const plan::NodePtr& input : inputs_of(node)) add_lines(shown(*input), depth + 1, lines);
  }

  std::string json(const plan::Node& node, std::span<const plan::Node* const> subplans = {}) {
    check_stack_depth();
    const plan::Description description = plan::describe(node, context_);
    std::string text = "{\"Node Type\": " + json_string(description.name);
    if (!description.index.empty()) text += ", \"Index Name\": " + json_string(description.index);
    if (!description.relation.empty()) text += ", \"Relation Name\": " + json_string(description.relation);
    if (options_.costs)
      text += fmt::format(R"(, "Total Cost": {:.2f}, "Plan Rows": {:.0f})", node.estimated_cost, node.estimated_rows);
    if (const eval::RowCounter* counter = counter_of(node)) {
      text += fmt::format(R"(, "Actual Rows": {}, "Actual Loops": {})",
                          counter->rows / std::max<std::uint64_t>(counter->starts, 1), counter->starts);
    }
    std::string inputs;
    for (const plan::NodePtr& input : inputs_of(node)) inputs += ", " + json(shown(*input));
    for (const plan::Node* subplan : subplans) inputs += ", " + json(*subplan);
    return text + (inputs.empty() ? "}" : ", \"Plans\": [" + inputs.substr(2) + "]}");
  }

 private:
  /// A shared query is shown under the first scan of it.
  std::vector<plan::NodePtr> inputs_of(const plan::Node& node) {
    const auto* scan = std::get_if<plan::node::SharedScan>(&node.work);
    return scan != nullptr && shown_queries_.insert(scan->query.get()).second ? std::vector{scan->query->root}
                                                                              : node.inputs;
  }

  const eval::RowCounter* counter_of(const plan::Node& node) const {
    return options_.analyze ? &counters_[&node] : nullptr;
  }

  const ExplainOptions& options_;
  eval::RowCounters& counters_;
  StatementContext& context_;
  std::set<const plan::SharedQuery*> shown_queries_;
};

}  // namespace

std::vector<std::string> explain(const plan::QueryPlan& plan, const ExplainOptions& options, Measurements& measured,
                                 StatementContext& context) {
  std::vector<const plan::Node*> subplans;
  for (const std::shared_ptr<plan::Subplan>& subplan : plan.subplans) {
    if (subplan != nullptr) subplans.push_back(&shown(*subplan->root));
  }
  PlanPrinter printer(options, measured.counters, context);
  const plan::Node& root = shown(*plan.root);
  const bool has_time = options.analyze && options.summary;
  if (options.json) {
    const std::string times = has_time ? fmt::format(R"(, "Execution Time": {:.3f})", measured.milliseconds) : "";
    return {"[{\"Plan\": " + printer.json(root, subplans) + times + "}]"};
  }
  std::vector<std::string> lines;
  printer.add_lines(root, 0, lines);
  for (std::size_t index = 0; index < subplans.size(); ++index) {
    lines.push_back(fmt::format("SubPlan {}", index + 1));
    printer.add_lines(*subplans[index], 1, lines);
  }
  if (has_time) lines.push_back(fmt::format("Execution Time: {:.3f} ms", measured.milliseconds));
  return lines;
}

}  // namespace pgwisp
