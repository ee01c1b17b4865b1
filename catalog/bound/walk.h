#pragma once

#include <functional>

#include "catalog/bound/query.h"

namespace pgwisp::bound {

/// Calls `visit` on the root of each expression that the query has at its own level.
void for_each_expr(const Query& query, const std::function<void(const ExprPtr&)>& visit);

/// Calls `visit` on the query and on every query nested in it, with the number of levels between them.
void for_each_query(const Query& query, const std::function<void(const Query&, int depth)>& visit);

/// Whether the expression or any operand of it passes the test. Subqueries are not entered.
bool contains(const Expr& expr, const std::function<bool(const Expr&)>& test);

/// The expression under any nodes that change only its type's name or its collation.
const Expr& unlabelled(const Expr& expr);
/// The column, for one of OLD or NEW in RETURNING; any other expression as it is.
inline const Expr& without_returned(const Expr& expr) {
  return expr.is<Returned>() && !expr.args.empty() ? *expr.args[0] : expr;
}

}  // namespace pgwisp::bound
