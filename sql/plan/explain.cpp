#include "sql/plan/explain.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "runtime/interrupts.h"
#include "sql/plan/explain/changes.h"
#include "sql/plan/explain/outline.h"

namespace pgwisp {
namespace {

using plan::Outline;
using plan::Property;

/// What a node came to in one loop, on average.
struct Averages {
  explicit Averages(const eval::RowCounter& counter)
      : loops(static_cast<double>(counter.starts)),
        rows(static_cast<double>(counter.rows) / std::max(loops, 1.0)),
        startup_time(milliseconds(counter.first_row_time)),
        total_time(milliseconds(counter.total_time)) {}

  double milliseconds(std::chrono::nanoseconds time) const {
    return std::chrono::duration<double, std::milli>(time).count() / std::max(loops, 1.0);
  }

  double loops;
  double rows;
  double startup_time;
  double total_time;
};

int row_decimals() { return changes::explain_finer_figures.apply() ? 2 : 0; }

double kilobytes(std::size_t bytes) { return std::ceil(static_cast<double>(bytes) / 1024); }

std::string serialization_format(const ExplainOptions& options) {
  return options.serialization == ExplainOptions::Serialization::binary ? "binary" : "text";
}

std::string headline(const Outline& node, const ExplainOptions& options) {
  std::string line = node.description.name + node.description.target;
  if (options.costs) {
    line += fmt::format("  (cost={:.2f}..{:.2f} rows={:.0f} width={})", node.startup_cost, node.total_cost, node.rows,
                        node.width);
  }
  if (!node.measured) return line;
  const Averages actual(*node.measured);
  if (actual.loops == 0) return line + " (never executed)";
  line +=
      options.timing ? fmt::format(" (actual time={:.3f}..{:.3f}", actual.startup_time, actual.total_time) : " (actual";
  return line + fmt::format(" rows={:.{}f} loops={:.0f})", actual.rows, row_decimals(), actual.loops);
}

void add_detail(const Property& detail, std::size_t indent, std::vector<std::string>& lines) {
  if (detail.kind == Property::Kind::literal && detail.value == "0") return;
  std::string& line = lines.emplace_back(std::string(indent, ' ') + detail.name + ": " + detail.value);
  for (const Property& item : detail.parts) line.append(&item != detail.parts.data() ? ", " : "").append(item.value);
}

void add_lines(const Outline& node, const ExplainOptions& options, std::size_t indent,
               std::vector<std::string>& lines) {
  check_stack_depth();
  check_interrupts();
  if (!node.heading.empty()) {
    lines.push_back(std::string(indent, ' ') + node.heading);
    indent += 2;
  }
  lines.push_back(indent == 0 ? headline(node, options) : std::string(indent, ' ') + "->  " + headline(node, options));
  indent += indent == 0 ? 2 : 6;
  if (options.verbose && !node.outputs.empty()) add_detail(Property::texts("Output", node.outputs), indent, lines);
  for (const Property& detail : node.description.details) add_detail(detail, indent, lines);
  for (const Outline& child : node.children) add_lines(child, options, indent, lines);
}

std::vector<std::string> as_lines(const Outline& top, const ExplainOptions& options, const Measurements& measured) {
  std::vector<std::string> lines;
  add_lines(top, options, 0, lines);
  std::string settings;
  for (const auto& [name, value] : measured.settings)
    settings += fmt::format("{}{} = '{}'", settings.empty() ? "Settings: " : ", ", name, value);
  if (!settings.empty()) lines.push_back(std::move(settings));
  if (options.memory) {
    lines.emplace_back("Planning:");
    lines.push_back(fmt::format("  Memory: used={0:.0f}kB  allocated={0:.0f}kB", kilobytes(measured.planning_bytes)));
  }
  if (options.summary) lines.push_back(fmt::format("Planning Time: {:.3f} ms", measured.planning_milliseconds));
  if (options.serialization != ExplainOptions::Serialization::none) {
    lines.push_back(
        fmt::format("Serialization: {}output={:.0f}kB  format={}",
                    options.timing ? fmt::format("time={:.3f} ms  ", measured.serialization_milliseconds) : "",
                    kilobytes(measured.serialized_bytes), serialization_format(options)));
  }
  if (options.summary && options.analyze)
    lines.push_back(fmt::format("Execution Time: {:.3f} ms", measured.execution_milliseconds));
  return lines;
}

void add_buffer_counts(std::vector<Property>& parts) {
  for (const std::string_view kind : {"Shared Hit", "Shared Read", "Shared Dirtied", "Shared Written", "Local Hit",
                                      "Local Read", "Local Dirtied", "Local Written", "Temp Read", "Temp Written"})
    parts.push_back(Property::number(fmt::format("{} Blocks", kind), 0));
}

void add_figures(const Outline& node, const ExplainOptions& options, std::vector<Property>& parts) {
  if (options.costs) {
    parts.insert(parts.end(), {Property::number("Startup Cost", node.startup_cost, 2),
                               Property::number("Total Cost", node.total_cost, 2),
                               Property::number("Plan Rows", node.rows), Property::number("Plan Width", node.width)});
  }
  if (!node.measured) return;
  const Averages actual(*node.measured);
  if (options.timing) {
    parts.push_back(Property::number("Actual Startup Time", actual.startup_time, 3));
    parts.push_back(Property::number("Actual Total Time", actual.total_time, 3));
  }
  parts.push_back(Property::number("Actual Rows", actual.rows, row_decimals()));
  parts.push_back(Property::number("Actual Loops", actual.loops));
}

Property plan_property(const Outline& node, const ExplainOptions& options) {
  check_stack_depth();
  const plan::Description& said = node.description;
  std::vector<Property> parts{Property::text("Node Type", said.type.empty() ? said.name : said.type)};
  parts.insert(parts.end(), said.kind.begin(), said.kind.end());
  if (!node.relationship.empty()) parts.push_back(Property::text("Parent Relationship", node.relationship));
  if (!node.heading.empty()) parts.push_back(Property::text("Subplan Name", node.heading));
  parts.push_back(Property::flag("Parallel Aware", false));
  parts.push_back(Property::flag("Async Capable", false));
  parts.insert(parts.end(), said.traits.begin(), said.traits.end());
  add_figures(node, options, parts);
  if (changes::explain_finer_figures.apply()) parts.push_back(Property::flag("Disabled", false));
  if (options.verbose && !node.outputs.empty()) parts.push_back(Property::texts("Output", node.outputs));
  parts.insert(parts.end(), said.details.begin(), said.details.end());
  if (options.buffers) add_buffer_counts(parts);
  if (options.wal) {
    for (const char* name : {"WAL Records", "WAL FPI", "WAL Bytes"}) parts.push_back(Property::number(name, 0));
    if (changes::explain_finer_figures.apply()) parts.push_back(Property::number("WAL Buffers Full", 0));
  }
  if (!node.children.empty()) {
    Property& children = parts.emplace_back(Property{"Plans", Property::Kind::list});
    children.parts.reserve(node.children.size());
    for (const Outline& child : node.children) children.parts.push_back(plan_property(child, options));
  }
  return {"Plan", Property::Kind::object, "", std::move(parts)};
}

Property planning_property(const ExplainOptions& options, const Measurements& measured) {
  Property planning{"Planning", Property::Kind::object};
  if (options.buffers) add_buffer_counts(planning.parts);
  if (!options.memory) return planning;
  for (const char* name : {"Memory Used", "Memory Allocated"})
    planning.parts.push_back(Property::number(name, kilobytes(measured.planning_bytes)));
  return planning;
}

Property serialization_property(const ExplainOptions& options, const Measurements& measured) {
  std::vector<Property> parts;
  if (options.timing) parts.push_back(Property::number("Time", measured.serialization_milliseconds, 3));
  parts.push_back(Property::number("Output Volume", kilobytes(measured.serialized_bytes)));
  parts.push_back(Property::text("Format", serialization_format(options)));
  if (options.buffers) add_buffer_counts(parts);
  return {"Serialization", Property::Kind::object, "", std::move(parts)};
}

Property statement_property(const Outline& top, const ExplainOptions& options, const Measurements& measured) {
  std::vector<Property> parts;
  parts.push_back(plan_property(top, options));
  if (options.settings) {
    Property& settings = parts.emplace_back(Property{"Settings", Property::Kind::object});
    for (const auto& [name, value] : measured.settings) settings.parts.push_back(Property::text(name, value));
  }
  if (options.buffers || options.memory) parts.push_back(planning_property(options, measured));
  if (options.summary) parts.push_back(Property::number("Planning Time", measured.planning_milliseconds, 3));
  if (options.analyze) parts.push_back({"Triggers", Property::Kind::list});
  if (options.serialization != ExplainOptions::Serialization::none)
    parts.push_back(serialization_property(options, measured));
  if (options.summary && options.analyze)
    parts.push_back(Property::number("Execution Time", measured.execution_milliseconds, 3));
  return {"Query", Property::Kind::object, "", std::move(parts)};
}

}  // namespace

void Explanation::add(const plan::QueryPlan& plan, const Measurements& measured, StatementContext& context) {
  const Outline top = plan::outline_of(plan, options_, measured, context);
  if (options_.format == ExplainFormat::text) return add_lines(as_lines(top, options_, measured));
  statements_.parts.push_back(statement_property(top, options_, measured));
}

void Explanation::add_notify() {
  if (options_.format == ExplainFormat::text) return add_lines({"NOTIFY"});
  statements_.parts.push_back(Property::text("Notify", options_.format == ExplainFormat::xml ? "" : "Notify"));
}

void Explanation::add_lines(const std::vector<std::string>& lines) {
  if (!lines_.empty()) lines_.emplace_back();
  lines_.insert(lines_.end(), lines.begin(), lines.end());
}

std::vector<std::string> Explanation::rows() const {
  switch (options_.format) {
    case ExplainFormat::json: return {plan::as_json(statements_)};
    case ExplainFormat::yaml: return {plan::as_yaml(statements_)};
    case ExplainFormat::xml: return {plan::as_xml(statements_)};
    case ExplainFormat::text: break;
  }
  return lines_.empty() ? std::vector<std::string>{"Query rewrites to nothing"} : lines_;
}

}  // namespace pgwisp
