#pragma once

#include "sql/bind/scope.h"

namespace pgwisp::binding {

/// The WINDOW clause. Call it before anything that may use its names.
void bind_named_windows(Scope& scope, syntax::List<syntax::Window> windows);
/// The index in `Query::windows` of what follows OVER. Windows that are alike share an entry.
int find_window(Scope& scope, const syntax::Window& over);

}  // namespace pgwisp::binding
