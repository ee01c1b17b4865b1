#pragma once

#include "sql/eval/compiler.h"

namespace pgwisp::exec {

/// Consecutive registers.
struct Columns {
  Slot first = 0;
  std::vector<bound::ValueType> types;

  std::size_t size() const { return types.size(); }
  bound::ExprPtr expr(std::size_t column) const {
    return bound::make_expr(bound::Register{first + static_cast<Slot>(column)}, types[column]);
  }
  bound::ExprList exprs() const;
  void use(Compiler& compiler) const;
  void define(Compiler& compiler) const;
};

}  // namespace pgwisp::exec
