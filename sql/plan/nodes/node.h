#pragma once

#include <variant>

#include "sql/plan/nodes/sources.h"
#include "sql/plan/nodes/steps.h"
#include "sql/plan/nodes/writes.h"

/// A plan is a tree of these: plain data, which EXPLAIN prints and the executor makes operators of.
namespace pgwisp::plan {

struct Node;
using NodePtr = std::shared_ptr<Node>;

/// A query that runs once, as far as it is read, however many scans read it: a common table, or the rows
/// that a subquery's test is tried on. It runs again only when its outer registers change.
struct SharedQuery {
  std::string name;
  NodePtr root;
  /// What `root` sets.
  Columns columns;
};
using SharedQueryPtr = std::shared_ptr<const SharedQuery>;

/// A subquery in an expression.
struct Subplan {
  bound::Subquery::Kind kind = bound::Subquery::scalar;
  bound::ValueType type;
  NodePtr root;
  /// What `root` sets.
  Columns columns;
  /// For ANY, ALL and row comparisons; it reads `columns`.
  bound::ExprPtr test;
  /// If `test` is an equality of these, the rows are kept in a hash table.
  JoinKeys hash_keys;
  bool is_volatile = false;
};

namespace node {
struct SharedScan {
  SharedQueryPtr query;
  Columns columns;
};

/// Runs its input, a search for the rows that match some outer registers, until that has been started or has read rows
/// so often. From then on it runs `hashed`, which gives the same rows from a hash table.
struct Lookup {
  NodePtr hashed;
  std::int64_t most_starts = 0;
  std::int64_t most_rows = 0;
};
}  // namespace node

/// The executor and EXPLAIN each have an overload for every kind.
using Work = std::variant<node::Values, node::TableScan, node::IndexScan, node::SearchScan, node::IndexUnion,
                          node::PositionScan, node::ComputedScan, node::FunctionScan, node::TransitionScan,
                          node::SharedScan, node::Filter, node::Gate, node::Project, node::Append, node::MergeAppend,
                          node::BucketOrder, node::Limit, node::Distinct, node::NestedLoop, node::HashJoin,
                          node::Lookup, node::Aggregate, node::Sort, node::Window, node::SetDifference,
                          node::RecursiveUnion, node::WorkTableScan, node::Modify, node::LockRows, node::Disturb>;

struct Node {
  Work work;
  std::vector<NodePtr> inputs;
  double estimated_rows = 0;
  double estimated_cost = 0;
  double estimated_startup_cost = 0;
};

NodePtr make_node(Work work, std::vector<NodePtr> inputs = {});

}  // namespace pgwisp::plan
