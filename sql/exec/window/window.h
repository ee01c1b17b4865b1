#pragma once

#include "sql/exec/operators/aggregate.h"

namespace pgwisp::exec {

/// Sorts its input by the window's keys, and computes each call for each row. The window's expressions
/// read registers.
OperatorPtr make_window(OperatorPtr input, bound::Window window, std::vector<GroupCall> calls);

}  // namespace pgwisp::exec
