#pragma once

#include "sql/exec/operators/columns.h"
#include "sql/exec/operators/operator.h"

namespace pgwisp::exec {

/// A set-returning call, or any other expression as a set of one value.
struct SetItem {
  bound::ExprPtr expr;
  Columns columns;
  /// The columns are the fields of a composite value, and these their names.
  bool is_composite = false;
  std::vector<std::string> names;
};

/// The items advance together until all have ended, the shorter ones giving NULLs. `ordinality` is a
/// register that counts the rows, or -1.
OperatorPtr make_function_scan(std::vector<SetItem> items, Slot ordinality = -1);

}  // namespace pgwisp::exec
