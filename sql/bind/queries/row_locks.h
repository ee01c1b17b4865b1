#pragma once

#include "sql/bind/scope.h"

namespace pgwisp::binding {

/// FOR UPDATE and its relatives. Call it once the rest of the query is bound.
void bind_row_locks(Scope& scope, const syntax::Select& select);

}  // namespace pgwisp::binding
