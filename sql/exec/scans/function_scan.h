#pragma once

#include "sql/exec/operators/operator.h"
#include "sql/exec/vocabulary.h"

namespace pgwisp::exec {

OperatorPtr make_function_scan(std::vector<SetItem> items, Slot ordinality = -1);

}  // namespace pgwisp::exec
