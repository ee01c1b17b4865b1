#pragma once

#include <functional>

#include "catalog/bound/query.h"

/// Copies of bound trees with some nodes replaced. They enter subqueries.
namespace pgwisp::bound {

/// Gives the replacement of a node whose operands have been replaced already, or the node itself. `depth`
/// counts the queries between the node and where the walk began.
using Replace = std::function<ExprPtr(const ExprPtr& node, int depth)>;

ExprPtr substitute(const ExprPtr& expr, const Replace& replace);
void substitute(Query& query, const Replace& replace);

/// These two replace only the queries that are nested directly, each once.
using ReplaceQuery = std::function<QueryPtr(const QueryPtr& query)>;
ExprPtr replace_subqueries(ExprPtr expr, const ReplaceQuery& replace);
void replace_subqueries(Query& query, const ReplaceQuery& replace);

/// The expression as it reads from a query that is `levels` further in.
ExprPtr moved_inward(const ExprPtr& expr, int levels);

/// Replaces each column of the expression's own query by what `column` gives for it at that query's level.
ExprPtr replace_columns(const ExprPtr& expr, const std::function<ExprPtr(const Expr& column)>& column);

/// What the catalog stores must not point into the text of the statement that made it.
ExprPtr without_locations(const ExprPtr& expr);
QueryPtr without_locations(const QueryPtr& query);

}  // namespace pgwisp::bound
