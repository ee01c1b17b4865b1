#pragma once

#include "sql/exec/operators/columns.h"
#include "sql/exec/operators/operator.h"

namespace pgwisp::exec {

/// A query that runs once, as far as it is read, however many scans read it: a common table, or the rows
/// that a subquery's test is tried on. It runs again only when its outer registers change.
struct SharedRows {
  /// Prepares the query at the first call.
  void prepare(Compiler& compiler);
  /// Runs the query to its end, for its effects.
  void finish(Run& run) const;

  std::string name;
  OperatorPtr root;
  /// What `root` sets.
  Columns columns;

  int state = -1;
  SlotList outer;
};

OperatorPtr make_shared_rows_scan(std::shared_ptr<SharedRows> rows, Columns columns);

}  // namespace pgwisp::exec
