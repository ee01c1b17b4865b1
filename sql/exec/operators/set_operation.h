#pragma once

#include "sql/exec/operators/columns.h"
#include "sql/exec/operators/operator.h"

namespace pgwisp::exec {

/// INTERSECT or EXCEPT of two inputs that both set `columns`, as the result does.
OperatorPtr make_set_difference(OperatorPtr left, OperatorPtr right, Columns columns, bool is_intersect, bool all);

/// The rows of one round of a recursive query. Its `round` register changes with them, so that whatever
/// was computed from them is computed again.
struct WorkTable {
  Slot round = 0;
  int state = -1;
};

/// The rows of `base`, and then of `step` for as long as it makes new ones of those of the round before.
OperatorPtr make_recursive_union(OperatorPtr base, OperatorPtr step, Columns columns, bool all,
                                 std::shared_ptr<WorkTable> table);
OperatorPtr make_work_table_scan(std::shared_ptr<const WorkTable> table, Columns columns);

}  // namespace pgwisp::exec
