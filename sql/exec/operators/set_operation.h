#pragma once

#include "sql/exec/operators/operator.h"
#include "sql/exec/vocabulary.h"

namespace pgwisp::exec {

OperatorPtr make_set_difference(OperatorPtr left, OperatorPtr right, Columns columns, bool is_intersect, bool all);

/// The rows of one round of a recursive query. Its `round` register changes with them, so that whatever
/// was computed from them is computed again.
struct WorkTable {
  Slot round = 0;
  int state = -1;
};

OperatorPtr make_recursive_union(OperatorPtr base, OperatorPtr step, Columns columns, bool all,
                                 std::shared_ptr<WorkTable> table);
OperatorPtr make_work_table_scan(std::shared_ptr<const WorkTable> table, Columns columns);

}  // namespace pgwisp::exec
