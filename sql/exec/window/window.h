#pragma once

#include "sql/exec/operators/aggregate.h"

namespace pgwisp::exec {

OperatorPtr make_window(OperatorPtr input, bound::Window window, std::vector<GroupCall> calls, bool is_presorted);

}  // namespace pgwisp::exec
