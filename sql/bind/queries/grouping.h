#pragma once

#include "sql/bind/scope.h"

namespace pgwisp::binding {

void bind_group_by(Scope& scope, const syntax::Select& select);

/// Raises 42803 if a grouped query reads a column that has no one value for a group.
void check_grouping(Scope& scope);

}  // namespace pgwisp::binding
