#pragma once

#include "sql/commands/command.h"

namespace pgwisp::ddl {

/// Binds the query of a view or a materialized view, which may have no parameters and write nothing.
bound::QueryPtr bind_view_query(Command& command, const syntax::Query& query);
bool reads_temporary_relation(const Command& command, const bound::Query& query);
/// Gives a relation with no columns the query's, the first of them under `names`.
void append_query_columns(Command& command, Relation& relation, const bound::Query& query, syntax::Names names);
/// Raises 0A000 if the view has a check option but cannot be written to.
void require_checkable(const Command& command, const Relation& view);

}  // namespace pgwisp::ddl
