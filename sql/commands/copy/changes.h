#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

inline constexpr Versions copy_default = since(16);
/// ON_ERROR and LOG_VERBOSITY.
inline constexpr Versions copy_on_error = since(17);
/// FORCE_NULL and FORCE_NOT_NULL take `*`.
inline constexpr Versions copy_forces_all = since(17);
/// Options that do not go together are worded anew and mostly raise 22023, and FREEZE is refused in COPY TO.
inline constexpr Versions copy_option_errors = since(17);
/// REJECT_LIMIT, and the LOG_VERBOSITY `silent`.
inline constexpr Versions copy_reject_limit = since(18);
/// `\.` ends text only on a line of its own, and is data in CSV.
inline constexpr Versions lone_end_marker = since(18);
inline constexpr Versions copy_of_materialized_views = since(18);

}  // namespace pgwisp::changes
