#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// An array literal may nest empty braces, and a bound that does not fit is past a limit rather than malformed.
inline constexpr Versions regular_array_literals = since(17);

}  // namespace pgwisp::changes
