#pragma once

#include <string>
#include <vector>

#include "sql/eval/run.h"
#include "sql/plan/query_plan.h"

namespace pgwisp {

struct ExplainOptions {
  /// Runs the query, writes and all, and reports the rows that each operator gave.
  bool analyze = false;
  /// This and `timing` change nothing: there is no more to show, and operators are not timed.
  bool verbose = false;
  bool costs = true;
  bool timing = true;
  /// With `analyze`: report the time that the run took.
  bool summary = true;
  bool json = false;
};

/// What a run under EXPLAIN ANALYZE came to.
struct Measurements {
  /// By node.
  eval::RowCounters counters;
  double milliseconds = 0;
};

/// The rows of EXPLAIN's result: lines of text, or one JSON document.
std::vector<std::string> explain(const plan::QueryPlan& plan, const ExplainOptions& options, Measurements& measured,
                                 StatementContext& context);

}  // namespace pgwisp
