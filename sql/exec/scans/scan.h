#pragma once

#include "sql/exec/operators/operator.h"
#include "sql/exec/operators/table_registers.h"

namespace pgwisp::exec {

/// Which entries of an index to read. Its expressions are evaluated at each start.
struct IndexSearch {
  struct Equality {
    /// Null for IS NULL.
    bound::ExprPtr value;
    /// The value is an array of alternatives. At most one key has this.
    bool is_list = false;
  };
  struct Bound {
    /// Null if that side is open.
    bound::ExprPtr value;
    bool inclusive = true;
  };

  const catalog::Relation* index = nullptr;
  /// For the first keys.
  std::vector<Equality> equalities;
  /// The least and greatest values of the key after those. With either, or `skips_nulls`, it is not NULL.
  Bound lower;
  Bound upper;
  bool skips_nulls = false;
  bool backward = false;
};

/// The scans give the rows for which all conjuncts hold.
OperatorPtr make_table_scan(TableRegisters table, bound::ExprList conjuncts);
OperatorPtr make_index_scan(TableRegisters table, IndexSearch search, bound::ExprList conjuncts);
/// Gives once each row that `searches`, which scans the same table, gives once or more.
OperatorPtr make_index_union(TableRegisters table, OperatorPtr searches, bound::ExprList conjuncts);
/// The search that a plan begins with, or null if it begins with anything else.
const IndexSearch* first_search(const Operator& root);
/// Reads the one row whose ctid is `position`.
OperatorPtr make_position_scan(TableRegisters table, bound::ExprPtr position, bound::ExprList conjuncts);

/// Whether the relation is a system table or a sequence, whose rows are computed rather than stored.
bool is_computed(const catalog::Relation& relation);
/// Whether the rows of such a relation can be looked up by this column.
bool is_computed_key(const catalog::Relation& relation, int column);
/// With a `key_column`, the scan need give
/// only the rows in which that equals `key`.
OperatorPtr make_computed_scan(TableRegisters table, int key_column, bound::ExprPtr key);

}  // namespace pgwisp::exec
