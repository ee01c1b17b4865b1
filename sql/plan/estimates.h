#pragma once

#include "sql/plan/planner.h"

/// Estimates of sizes and costs. They come from `facts/` if the statement has a large table, and are guesses otherwise.
namespace pgwisp::plan {

/// In rows of a table scan.
namespace cost {
inline constexpr double index_search = 15;
inline constexpr double index_row = 2.5;
inline constexpr double hash_insert = 6;
inline constexpr double hash_search = 2;
inline constexpr double restored_row = 0.5;
inline constexpr double computed_row = 20;
}  // namespace cost

inline constexpr double fewest_estimated_rows = 100;
inline constexpr double most_rows_without_facts = 256;

/// The table's size, but never very small: a plan for a small table must not be slow when it grows.
double estimate_rows(const catalog::StoreSet& stores, StatementContext& context);
/// These two note how many different values registers take.
void estimate_columns(const TableRegisters& table, Planner& planner);
void estimate_outputs(const Block& block, const Columns& columns, Planner& planner);

inline bool has_facts(const Planner& planner) { return planner.knowledge.has_large_table; }
/// How many values it takes in the tables that it comes from, before any filter; 0 if nothing is known.
double distinct_values(const ExprPtr& value, const Planner& planner);
/// The share of rows, or of pairs of rows, for which all the conjuncts hold. Given together, they need not be
/// independent.
double selectivity(std::span<const ExprPtr> conjuncts, const Planner& planner);
double estimate_groups(const ExprList& keys, double rows, const Planner& planner);
double sort_cost(double rows);

/// One row with no columns.
NodePtr single_row();
/// A path whose node has its estimates too, for EXPLAIN.
Path costed(NodePtr root, double rows, double cost, double startup_cost = 0, bool is_ordered = false);
/// The path under a node that passes on its rows in order, as they come.
Path streamed(const Path& input, NodePtr root, double rows, double added_cost = 0);
/// The path under a node that reads all its rows first.
Path blocked(const Path& input, NodePtr root, double rows, double added_cost);
Path filtered(const Path& input, ExprList conjuncts, const Planner& planner);

}  // namespace pgwisp::plan
