#include "sql/plan/explain.h"

#include <fmt/core.h>

#include <chrono>

#include "base/buffer.h"
#include "sql/exec/plan_run.h"
#include "sql/plan/plan_body.h"
#include "types/json/jsonb.h"

namespace pgwisp {
namespace {

class Discard final : public RowSink {
 public:
  void accept(std::span<const Datum* const>) override {}
};

std::string json_string(std::string_view text) {
  Buffer quoted;
  write_json_string(quoted, text);
  return std::string(quoted.view());
}

/// The operator, or the first one under it that is worth a line.
const exec::Operator& shown(const exec::Operator& node) {
  const exec::Operator* current = &node;
  while (current->describe().name.empty()) current = current->inputs[0].get();
  return *current;
}

class PlanPrinter {
 public:
  PlanPrinter(const ExplainOptions& options, exec::RowCounters& counters) : options_(options), counters_(counters) {}

  void add_lines(const exec::Operator& node, std::size_t depth, std::vector<std::string>& lines) const {
    check_stack_depth();
    const exec::Description description = node.describe();
    std::string line = depth == 0 ? description.name : std::string(6 * depth - 4, ' ') + "->  " + description.name;
    if (!description.index.empty()) line += " using " + description.index;
    if (!description.relation.empty()) line += " on " + description.relation;
    if (options_.costs)
      line += fmt::format("  (cost=0.00..{:.2f} rows={:.0f} width=0)", node.estimated_cost, node.estimated_rows);
    if (const exec::RowCounter* counter = counter_of(node)) {
      line += counter->starts == 0
                  ? " (never executed)"
                  : fmt::format(" (actual rows={} loops={})", counter->rows / counter->starts, counter->starts);
    }
    lines.push_back(std::move(line));
    for (const exec::OperatorPtr& input : node.inputs) add_lines(shown(*input), depth + 1, lines);
  }

  std::string json(const exec::Operator& node, std::span<const exec::Operator* const> subplans = {}) const {
    check_stack_depth();
    const exec::Description description = node.describe();
    std::string text = "{\"Node Type\": " + json_string(description.name);
    if (!description.index.empty()) text += ", \"Index Name\": " + json_string(description.index);
    if (!description.relation.empty()) text += ", \"Relation Name\": " + json_string(description.relation);
    if (options_.costs)
      text += fmt::format(R"(, "Total Cost": {:.2f}, "Plan Rows": {:.0f})", node.estimated_cost, node.estimated_rows);
    if (const exec::RowCounter* counter = counter_of(node)) {
      text += fmt::format(R"(, "Actual Rows": {}, "Actual Loops": {})",
                          counter->rows / std::max<std::uint64_t>(counter->starts, 1), counter->starts);
    }
    std::string inputs;
    for (const exec::OperatorPtr& input : node.inputs) inputs += ", " + json(shown(*input));
    for (const exec::Operator* subplan : subplans) inputs += ", " + json(*subplan);
    return text + (inputs.empty() ? "}" : ", \"Plans\": [" + inputs.substr(2) + "]}");
  }

 private:
  const exec::RowCounter* counter_of(const exec::Operator& node) const {
    return options_.analyze ? &counters_[&node] : nullptr;
  }

  const ExplainOptions& options_;
  exec::RowCounters& counters_;
};

}  // namespace

std::vector<std::string> explain(const Plan& cached, std::span<const Datum> parameters, const ExplainOptions& options,
                                 StatementContext& context) {
  Arena plan_arena;
  const Plan& plan = plan_for_run(cached, parameters, context, plan_arena);
  exec::RowCounters counters;
  const auto started = std::chrono::steady_clock::now();
  if (options.analyze) {
    Arena arena;
    Discard discard;
    arena.make<PlanRun>(plan, parameters, context, arena, &counters)->run(discard, 0);
  }
  const double running = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - started).count();

  std::vector<const exec::Operator*> subplans;
  for (const std::shared_ptr<exec::Subplan>& subplan : plan.body->subplans) {
    if (subplan->operation != nullptr) subplans.push_back(&shown(*subplan->root));
  }
  const PlanPrinter printer(options, counters);
  const exec::Operator& root = shown(*plan.body->root);
  const bool has_time = options.analyze && options.summary;
  if (options.json) {
    const std::string times = has_time ? fmt::format(R"(, "Execution Time": {:.3f})", running) : "";
    return {"[{\"Plan\": " + printer.json(root, subplans) + times + "}]"};
  }
  std::vector<std::string> lines;
  printer.add_lines(root, 0, lines);
  for (std::size_t index = 0; index < subplans.size(); ++index) {
    lines.push_back(fmt::format("SubPlan {}", index + 1));
    printer.add_lines(*subplans[index], 1, lines);
  }
  if (has_time) lines.push_back(fmt::format("Execution Time: {:.3f} ms", running));
  return lines;
}

}  // namespace pgwisp
