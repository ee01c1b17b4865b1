#pragma once

#include <span>
#include <string>
#include <vector>

#include "sql/plan/plan.h"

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

/// The rows of EXPLAIN's result: lines of text, or one JSON document. It uses `context.snapshot()`.
std::vector<std::string> explain(const Plan& plan, std::span<const Datum> parameters, const ExplainOptions& options,
                                 StatementContext& context);

}  // namespace pgwisp
