#pragma once

#include "sql/exec/operators/columns.h"
#include "sql/exec/operators/join.h"

namespace pgwisp::exec {

/// A subquery in an expression.
struct Subplan {
  bound::Subquery::Kind kind = bound::Subquery::scalar;
  bound::ValueType type;
  OperatorPtr root;
  /// What `root` sets.
  Columns columns;
  /// For ANY, ALL and row comparisons; it reads `columns`.
  bound::ExprPtr test;
  /// If `test` is an equality of these, the rows are kept in a hash table.
  JoinKeys hash_keys;
  bool is_volatile = false;

  /// What preparing it found.
  const Operation* operation = nullptr;
  SlotList outer;
};

/// Prepares the subplan, if this is its first use.
const Operation& make_subplan_call(Subplan& subplan, Compiler& compiler);

}  // namespace pgwisp::exec
