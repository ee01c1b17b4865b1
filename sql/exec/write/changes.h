#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// What ON DELETE RESTRICT and ON UPDATE RESTRICT forbid raises 23001 rather than 23503.
inline constexpr Versions restrict_violations = since(18);
/// An AFTER trigger runs as the role that was current when its event was queued.
inline constexpr Versions triggers_keep_their_role = since(18);

}  // namespace pgwisp::changes
