#include "catalog/bound/expression.h"

#include "runtime/interrupts.h"

namespace pgwisp::bound {

ExprPtr make_expr(Node node, ValueType type, ExprList args, int location) {
  return std::make_shared<const Expr>(Expr{std::move(node), type, std::move(args), location});
}

ExprPtr make_constant(Datum value, ValueType type, int location) {
  return make_expr(Constant{OwnedDatum(value)}, type, {}, location);
}

ExprPtr with_args(const Expr& expr, ExprList args) {
  return make_expr(expr.node, expr.type, std::move(args), expr.location);
}

bool equal(const Expr& left, const Expr& right) {
  if (&left == &right) return true;
  check_stack_depth();
  if (left.type != right.type || left.args.size() != right.args.size() || left.node != right.node) return false;
  for (std::size_t index = 0; index < left.args.size(); ++index) {
    if (!equal(*left.args[index], *right.args[index])) return false;
  }
  return true;
}

}  // namespace pgwisp::bound
