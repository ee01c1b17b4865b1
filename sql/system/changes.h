#pragma once

#include "base/pg_version.h"

/// How the values in the system tables differ between versions.
namespace pgwisp::changes {

/// A statistics target that was never set shows as NULL, and not as -1.
inline constexpr Versions null_statistics_targets = since(17);

}  // namespace pgwisp::changes
