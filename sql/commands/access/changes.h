#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// The first superuser cannot be made an ordinary role.
inline constexpr Versions lasting_first_superuser = since(16);
/// `scram_iterations` decides the cost of a new verifier.
inline constexpr Versions chosen_scram_iterations = since(16);
/// Setting an MD5 password gives a warning.
inline constexpr Versions md5_warnings = since(18);
/// GRANT and REVOKE take the privilege RULE, which means nothing.
inline constexpr Versions rule_privilege = until(17);
/// A grant to or of `pg_database_owner` raises 0A000, rather than XX000.
inline constexpr Versions classed_database_owner_errors = since(18);
inline constexpr Versions large_object_defaults = since(18);

}  // namespace pgwisp::changes
