#pragma once

#include "sql/exec/operators/operator.h"
#include "sql/exec/vocabulary.h"

namespace pgwisp::exec {

struct Subplan : plan::Subplan {
  OperatorPtr rows;
  /// What preparing it found.
  const Operation* operation = nullptr;
  SlotList outer;
};

/// Prepares the subplan, if this is its first use.
const Operation& make_subplan_call(Subplan& subplan, Compiler& compiler);

}  // namespace pgwisp::exec
