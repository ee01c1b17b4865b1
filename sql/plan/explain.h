#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "sql/eval/run.h"
#include "sql/plan/explain/property.h"
#include "sql/plan/query_plan.h"

namespace pgwisp {

enum class ExplainFormat : std::uint8_t { text, json, yaml, xml };

struct ExplainOptions {
  enum class Serialization : std::uint8_t { none, text, binary };

  /// Runs the query, writes and all, and reports the rows that each operator gave.
  bool analyze = false;
  bool verbose = false;
  bool costs = true;
  bool timing = true;
  /// Reports the times that planning and running took.
  bool summary = true;
  bool settings = false;
  /// There are no pages and no log, so all that these two count is 0.
  bool buffers = false;
  bool wal = false;
  /// The statement may have parameters, for which there are no values.
  bool generic_plan = false;
  bool memory = false;
  /// The form that the rows are put in, to be measured.
  Serialization serialization = Serialization::none;
  ExplainFormat format = ExplainFormat::text;
};

/// What there is to tell besides the plan.
struct Measurements {
  eval::RowCounters counters;
  double planning_milliseconds = 0;
  double execution_milliseconds = 0;
  /// What planning has left allocated.
  std::size_t planning_bytes = 0;
  double serialization_milliseconds = 0;
  std::size_t serialized_bytes = 0;
  /// The planner's that have been changed, with their values.
  std::vector<std::pair<std::string, std::string>> settings;
  /// The names of those that a scan of a partitioned table may read.
  std::function<std::vector<std::string>(const plan::TableRegisters&)> partitions_of;
};

/// EXPLAIN's result for the statements that rules have made of one, which is most often that one.
class Explanation {
 public:
  explicit Explanation(const ExplainOptions& options) : options_(options) {}

  void add(const plan::QueryPlan& plan, const Measurements& measured, StatementContext& context);
  void add_notify();
  /// Lines of text, or one document.
  std::vector<std::string> rows() const;

 private:
  void add_lines(const std::vector<std::string>& lines);

  const ExplainOptions& options_;
  std::vector<std::string> lines_;
  plan::Property statements_{"", plan::Property::Kind::list};
};

}  // namespace pgwisp
