#pragma once

#include "sql/bind/scope.h"

/// Subqueries in expressions.
namespace pgwisp::binding {

ExprPtr bind_subquery(Scope& scope, const syntax::Subquery& subquery);
/// `left op ANY (query)`, the same with ALL, or `(a, b) op (query)`.
ExprPtr bind_subquery_test(Scope& scope, bound::Subquery::Kind kind, const syntax::Expr& left,
                           const syntax::QualifiedName& symbol, const syntax::Subquery& subquery);
/// One value for each column of the subquery in `SET (a, b) = (query)`.
ExprList bind_subquery_row(Scope& scope, const syntax::Subquery& subquery);

}  // namespace pgwisp::binding
