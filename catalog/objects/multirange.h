#pragma once

#include "types/type.h"

namespace pgwisp::catalog {

/// The kind of the multirange that comes with a user's range. It has a name, for dumps, but never a value.
inline constexpr TypeKind multirange_kind{'m'};

}  // namespace pgwisp::catalog
