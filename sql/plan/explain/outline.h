#pragma once

#include <optional>

#include "sql/plan/description.h"
#include "sql/plan/explain.h"

namespace pgwisp::plan {

/// A plan as EXPLAIN shows it, which is as PostgreSQL would arrange the same work: a projection has no line, a filter
/// belongs to the node that it filters, and a hash table, a bitmap, a common table and a subquery each have their own.
struct Outline {
  Description description;
  /// Such as "Outer"; empty at the top.
  std::string relationship;
  /// Of a subplan or a common table.
  std::string heading;
  double startup_cost = 0;
  double total_cost = 0;
  double rows = 0;
  int width = 0;
  std::vector<std::string> outputs;
  std::optional<eval::RowCounter> measured;
  std::vector<Outline> children;
};

Outline outline_of(const QueryPlan& plan, const ExplainOptions& options, const Measurements& measured,
                   StatementContext& context);

}  // namespace pgwisp::plan
