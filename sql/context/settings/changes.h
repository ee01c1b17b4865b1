#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// ALTER SYSTEM takes any name with a dot, and `allow_alter_system` can turn it off.
inline constexpr Versions wider_alter_system = since(17);
/// A byte of `application_name` that is not printable ASCII is shown as `\xNN`, rather than as a question mark.
inline constexpr Versions escaped_application_names = since(16);

}  // namespace pgwisp::changes
