#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// MERGE can write to a view.
inline constexpr Versions merge_into_views = since(17);
/// MERGE can stand in WITH and in COPY.
inline constexpr Versions nested_merge = since(17);
/// RETURNING can read the row as OLD and as NEW.
inline constexpr Versions returning_old_and_new = since(18);

}  // namespace pgwisp::changes
