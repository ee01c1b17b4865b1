#pragma once

#include "sql/eval/compiler.h"

namespace pgwisp::plan {

using eval::Computed;
using eval::Slot;
using eval::SlotList;

/// Consecutive registers.
struct Columns {
  Slot first = 0;
  std::vector<bound::ValueType> types;

  std::size_t size() const { return types.size(); }
  bound::ExprPtr expr(std::size_t column) const {
    return bound::make_expr(bound::Register{first + static_cast<Slot>(column)}, types[column]);
  }
  bound::ExprList exprs() const {
    bound::ExprList all(size());
    for (std::size_t column = 0; column < size(); ++column) all[column] = expr(column);
    return all;
  }
};

}  // namespace pgwisp::plan
