#pragma once

#include "sql/exec/operators/operator.h"
#include "sql/exec/vocabulary.h"

namespace pgwisp::exec {

/// The operators of a `plan::SharedQuery`.
struct SharedRows {
  /// Prepares the query at the first call.
  void prepare(Compiler& compiler);
  /// Runs the query to its end, for its effects.
  void finish(Run& run) const;

  OperatorPtr root;
  /// What `root` sets.
  Columns columns;

  int state = -1;
  SlotList outer;
};

OperatorPtr make_shared_rows_scan(std::shared_ptr<SharedRows> rows, Columns columns);

}  // namespace pgwisp::exec
