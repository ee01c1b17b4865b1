#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// There is the event `login`.
inline constexpr Versions login_events = since(17);
/// REINDEX fires event triggers.
inline constexpr Versions reindex_events = since(17);
/// The setting `event_triggers` turns them all off.
inline constexpr Versions event_trigger_switch = since(17);

}  // namespace pgwisp::changes
