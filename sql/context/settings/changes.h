#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// ALTER SYSTEM takes any name with a dot, and `allow_alter_system` can turn it off.
inline constexpr Versions wider_alter_system = since(17);

}  // namespace pgwisp::changes
