#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// VACUUM has BUFFER_USAGE_LIMIT, PROCESS_MAIN, SKIP_DATABASE_STATS and ONLY_DATABASE_STATS.
inline constexpr Versions vacuum_scope_options = since(16);
/// VACUUM, ANALYZE and CHECKPOINT say "permission denied".
inline constexpr Versions permission_denied_wording = since(16);
/// VACUUM and ANALYZE go on to the children of any table, and not only to partitions.
inline constexpr Versions vacuum_of_children = since(18);
/// A privilege that allows a lock allows the weaker ones too.
inline constexpr Versions weaker_locks_included = since(16);

}  // namespace pgwisp::changes
