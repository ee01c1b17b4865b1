#pragma once

#include "sql/bind/scope.h"

/// Resolves references to columns and to whole rows.
namespace pgwisp::binding {

ExprPtr bind_column(Scope& scope, const syntax::ColumnRef& reference);
/// An unqualified name as a column of this query alone; null if it is none.
ExprPtr find_local_column(Scope& scope, std::string_view name, int location);
/// The value of a column of `scope`, as read from a query that is `levels_up` inside it.
ExprPtr column_value(const Scope& scope, const VisibleColumn& column, int levels_up = 0, int location = -1);

/// What `*`, `t.*` or `(value).*` stands for; nothing if the expression is none of these.
std::optional<std::vector<bound::Target>> expand_star(Scope& scope, const syntax::Expr& expr);

/// The name of a column of a source, which may be a system column.
std::string_view column_name(const bound::Source& source, int number);
bool is_system_column(std::string_view name);

}  // namespace pgwisp::binding
