#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// The errors of `crosstab` and `connectby` name the function, and have SQLSTATEs that fit.
inline constexpr Versions classed_tablefunc_errors = since(17);

}  // namespace pgwisp::changes
