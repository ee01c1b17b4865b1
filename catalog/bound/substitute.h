#pragma once

#include <functional>

#include "catalog/bound/query.h"

/// Copies of bound trees with some nodes replaced. All of these enter subqueries.
namespace pgwisp::rewrite {

/// Gives the replacement of a node whose operands have been replaced already, or the node itself. `depth`
/// counts the queries between the node and where the walk began.
using Replace = std::function<bound::ExprPtr(const bound::ExprPtr& node, int depth)>;

bound::ExprPtr substitute(const bound::ExprPtr& expr, const Replace& replace);

/// The expression as it reads from a query that is `levels` further in.
bound::ExprPtr moved_inward(const bound::ExprPtr& expr, int levels);

/// Replaces each column of the expression's own query by what `column` gives for it at that query's level.
bound::ExprPtr replace_columns(const bound::ExprPtr& expr,
                               const std::function<bound::ExprPtr(const bound::Expr& column)>& column);

/// What the catalog stores must not point into the text of the statement that made it.
bound::ExprPtr without_locations(const bound::ExprPtr& expr);
bound::QueryPtr without_locations(const bound::QueryPtr& query);

}  // namespace pgwisp::rewrite
