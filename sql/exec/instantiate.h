#pragma once

#include "sql/exec/operators/operator.h"

namespace pgwisp::exec {

/// The operators for a tree of nodes, which must outlive them. They are yet to be prepared.
OperatorPtr instantiate(plan::Node& root, Compiler& compiler);

}  // namespace pgwisp::exec
