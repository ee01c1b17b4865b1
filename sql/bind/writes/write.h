#pragma once

#include "catalog/objects/relation.h"
#include "sql/bind/scope.h"

/// The statements that write. The table or view is always their source 0.
namespace pgwisp::binding {

void bind_insert(Scope& scope, const syntax::Insert& insert);
void bind_update(Scope& scope, const syntax::Update& update);
void bind_delete(Scope& scope, const syntax::Delete& deletion);
void bind_merge(Scope& scope, const syntax::Merge& merge);

/// Locks the relation and makes the query a modification of it.
const catalog::Relation& open_target(Scope& scope, const syntax::FromTable& table, bound::Command command);

/// The assignments of an INSERT of one row, in which a null value stands for DEFAULT.
std::vector<bound::Assignment> assign_row(Scope& scope, const catalog::Relation& target,
                                          syntax::List<syntax::ColumnTarget> columns, const ExprList& values,
                                          syntax::Overriding overriding);

/// The target must be the one visible range variable.
bound::OnConflict bind_on_conflict(Scope& scope, const catalog::Relation& target, const syntax::OnConflict& clause);

}  // namespace pgwisp::binding
