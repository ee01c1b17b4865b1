#pragma once

#include "sql/bind/scope.h"

/// ORDER BY, DISTINCT and LIMIT, and what GROUP BY and windows share with them.
namespace pgwisp::binding {

/// The direction that the item asks for; raises an error unless the key can be sorted so.
bound::SortOrder bind_sort_order(Scope& scope, const syntax::SortItem& item, const ExprPtr& key);
/// Under an order that is not its type's, the value is wrapped so that the planner matches it with no index or group.
bound::SortKey make_sort_key(ExprPtr key, bound::SortOrder order);
/// These raise 42883, or 42P21 if the key has no collation.
void require_sortable(Binder& binder, const ExprPtr& key, int location = -1);
void require_groupable(Binder& binder, const ExprPtr& key, int location = -1);

/// A key of ORDER BY, GROUP BY or DISTINCT ON, which may be the name or the position of a target. The result
/// is that target's own expression then, and also if it is equal to one. GROUP BY `prefers_columns` to targets.
ExprPtr bind_key(Scope& scope, const syntax::Expr& key, const Clause& clause, bool prefers_columns = false);

void bind_order_by(Scope& scope, syntax::List<syntax::SortItem> items);
/// Call it after `bind_order_by`.
void bind_distinct(Scope& scope, const syntax::Select& select);
void bind_limits(Scope& scope, const syntax::Select& select);
/// An expression that is computed once for its query, such as LIMIT's; raises 42P10 if it reads a column.
void refuse_columns(const Expr& value, std::string_view construct);

/// The most entries of a select list, and the most keys of one clause.
inline constexpr std::size_t max_keys = 1664;
SqlError too_many_targets();

const Expr& without_implicit_casts(const Expr& value);

}  // namespace pgwisp::binding
