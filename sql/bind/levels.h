#pragma once

#include <functional>

#include "sql/bind/scope.h"

/// Finds out which queries an expression reads. Unlike `bound::contains`, these enter subqueries.
namespace pgwisp::binding {

enum class Walk : std::uint8_t { enter, skip };

/// Visits each node before its operands. `depth` counts the queries between the node and the expression.
void walk(const Expr& expr, const std::function<Walk(const Expr& node, int depth)>& visit);

/// The first node that passes the test, or null.
const Expr* find_node(const Expr& expr, const std::function<bool(const Expr& node, int depth)>& test);
/// The first column of the expression's own query, or null.
const Expr* find_own_column(const Expr& expr);

/// `levels_up` of an aggregate or of GROUPING; -1 for any other node.
int aggregate_level(const Expr& node);

}  // namespace pgwisp::binding
