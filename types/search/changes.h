#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

/// `ts_headline` finds its covers from the places at which the query's terms hold in the whole document.
inline constexpr Versions covers_from_terms = since(16);

}  // namespace pgwisp::changes
