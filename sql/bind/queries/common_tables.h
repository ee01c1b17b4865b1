#pragma once

#include "sql/bind/scope.h"

/// WITH. In WITH RECURSIVE an entry is bound when it is first referred to, which puts the entries in order.
namespace pgwisp::binding {

void bind_with(Scope& scope, const syntax::Query& query);

/// Adds the source for a name in FROM if that is a common table's; null if it is not.
RangeVariable* add_common_table(Scope& scope, const syntax::FromTable& table);

/// Says that the left side of the UNION of `scope.defines` is bound, so that its right side can refer to it.
void start_recursive_term(Scope& scope, const bound::Query& first_term);

}  // namespace pgwisp::binding
