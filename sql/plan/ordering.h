#pragma once

#include "sql/plan/join_path.h"

/// What is known of the order of rows, and what it costs to give them another.
namespace pgwisp::plan {

using SortKeys = std::vector<bound::SortKey>;

/// What a method costs more when its `enable_` setting is off.
inline constexpr double cost_of_disabled = 1e10;

struct OrderedPath {
  Path path;
  /// Its rows are known to come in this order.
  SortKeys order;
};

/// Whether it has so few rows that they come as PostgreSQL gives those of a table that was never analysed.
bool is_small(const TableRegisters& table, const Planner& planner);
/// Whether to plan some rows once more for an order. That multiplies with nesting, so a statement has only so many
/// tries.
bool may_try_order(Planner& planner);

/// How many of their first keys two orders have in common.
std::size_t common_keys(std::span<const bound::SortKey> left, std::span<const bound::SortKey> right);
/// Whether rows with equal keys come together in this order.
bool keeps_together(std::span<const bound::SortKey> order, const ExprList& keys);
ExprList exprs_of(std::span<const bound::SortKey> keys);

/// Of sorting so many rows, of which only the wanted ones are kept.
double ordering_cost(double rows, const WantedOrder& wanted, const Planner& planner);
double cost_of_first(double rows, const Path& path);
/// What must be wanted of some rows for a filter on them to give what is wanted.
WantedOrder before_filter(const WantedOrder& wanted, const ExprList& conjuncts, const Planner& planner);

/// Sorts a path that is in the order of the first `presorted_keys` already. `bound` is as `node::Sort::wanted_rows`.
Path sorted(const Path& input, const WantedOrder& wanted, std::size_t presorted_keys, const Planner& planner,
            Slot bound = -1);
/// The first keys that are among the columns, as `appended` needs them.
std::span<const bound::SortKey> merged_keys(std::span<const bound::SortKey> keys, const Columns& columns);
/// The rows of branches that all set `columns`. If any has the wanted order, it sorts the others and merges them.
Path appended(std::vector<Path> branches, const Columns& columns, const WantedOrder& wanted, const Planner& planner);
/// Gives rows with distinct keys as a HashAggregate does.
Path in_bucket_order(const Path& input, ExprList keys, double presumed_groups, const Planner& planner);

}  // namespace pgwisp::plan
