#pragma once

#include "base/pg_version.h"

/// How the values in the system tables differ between versions.
namespace pgwisp::changes {

/// A statistics target that was never set shows as NULL, and not as -1.
inline constexpr Versions null_statistics_targets = since(17);
/// `pg_stat_slru` names the caches as the settings of their sizes do.
inline constexpr Versions caches_named_as_settings = since(17);
/// `to_regclass` and its kin take numbers and give NULL for a malformed name, and the types' input blames a missing
/// schema on the object.
inline constexpr Versions lenient_object_identifiers = since(16);
/// `information_schema.check_constraints` has a row for each table that inherits a check.
inline constexpr Versions repeated_check_rows = since(18);

}  // namespace pgwisp::changes
