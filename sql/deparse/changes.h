#pragma once

#include "base/pg_version.h"

/// How the texts of definitions differ between versions.
namespace pgwisp::changes {

/// A view has no OLD and NEW beside its sources, so the columns of a lone source need no name before them.
inline constexpr Versions views_lack_old_and_new = since(16);

}  // namespace pgwisp::changes
