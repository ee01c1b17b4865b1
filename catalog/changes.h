#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// Each grant of a role has its own grantor, INHERIT and SET, and CREATEROLE reaches only the roles that its holder
/// administers.
inline constexpr Versions role_grant_options = since(16);
/// Tables have the privilege MAINTAIN.
inline constexpr Versions maintain_privilege = since(17);
/// Indexes and materialized views are filled with only the system's schemas in the search path.
inline constexpr Versions safe_search_path = since(17);

}  // namespace pgwisp::changes
