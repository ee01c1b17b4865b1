#pragma once

#include "sql/bind/scope.h"
#include "sql/bind/writes/write_target.h"

/// The statements that write. The table is always their source 0.
namespace pgwisp::binding {

void bind_insert(Scope& scope, const syntax::Insert& insert);
void bind_update(Scope& scope, const syntax::Update& update);
void bind_delete(Scope& scope, const syntax::Delete& deletion);
void bind_merge(Scope& scope, const syntax::Merge& merge);

/// Locks the relation and makes the query a modification of its table.
rewrite::WriteTarget open_target(Scope& scope, const syntax::FromTable& table, bound::Command command);
/// Adds the table as a source, with a range variable that has the columns of the relation that was named.
RangeVariable& add_target_source(Scope& scope, const rewrite::WriteTarget& target, const syntax::Alias& alias);
void bind_returning(Scope& scope, syntax::List<syntax::Target> targets);

/// The assignments of an INSERT of one row, in which a null value stands for DEFAULT.
std::vector<bound::Assignment> assign_row(Scope& scope, const rewrite::WriteTarget& target,
                                          syntax::List<syntax::ColumnTarget> columns, const ExprList& values,
                                          syntax::Overriding overriding);

/// The target must be the one visible range variable.
bound::OnConflict bind_on_conflict(Scope& scope, const rewrite::WriteTarget& target, const syntax::OnConflict& clause);

}  // namespace pgwisp::binding
