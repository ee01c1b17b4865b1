#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// A label may have hyphens, and 1,000 characters.
inline constexpr Versions wider_ltree_labels = since(16);

}  // namespace pgwisp::changes
