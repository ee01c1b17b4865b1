#include "sql/exec/operators/columns.h"

namespace pgwisp::exec {

bound::ExprList Columns::exprs() const {
  bound::ExprList all(size());
  for (std::size_t column = 0; column < size(); ++column) all[column] = expr(column);
  return all;
}

void Columns::use(Compiler& compiler) const {
  for (std::size_t column = 0; column < size(); ++column) compiler.use(first + static_cast<Slot>(column));
}

void Columns::define(Compiler& compiler) const {
  for (std::size_t column = 0; column < size(); ++column) compiler.define(first + static_cast<Slot>(column));
}

}  // namespace pgwisp::exec
