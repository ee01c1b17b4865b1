#pragma once

#include "base/pg_version.h"

/// How the statements on types differ between versions.
namespace pgwisp::changes {

/// A label that is added to an enum in the transaction that created the enum can be used at once.
inline constexpr Versions new_enums_take_new_labels = since(17);
/// A multirange type has the owner and the privileges of its range type.
inline constexpr Versions multiranges_follow_ranges = since(17);
/// CREATE DOMAIN refuses a second NOT NULL, and has a message for GENERATED.
inline constexpr Versions stricter_domains = since(18);

}  // namespace pgwisp::changes
