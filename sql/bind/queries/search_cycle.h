#pragma once

#include "sql/bind/scope.h"

/// Writes the SEARCH and CYCLE clauses of a recursive query out as ordinary columns.
namespace pgwisp::binding {

/// Checks the clauses and adds their columns to `state`, before the recursive term is bound.
void add_search_and_cycle_columns(Scope& owner, CommonTableState& state);
/// Makes both terms of the bound UNION compute those columns.
/// Returns the clauses as they were written, or null if there are none.
std::shared_ptr<const bound::CommonTable::Tracking> write_search_and_cycle(Scope& owner, const CommonTableState& state,
                                                                           bound::Query& query);

}  // namespace pgwisp::binding
