#pragma once

#include "base/pg_version.h"

namespace pgwisp::changes {

inline constexpr Versions explain_generic_plan = since(16);
/// SERIALIZE and MEMORY.
inline constexpr Versions explain_output_and_memory = since(17);
/// ANALYZE implies BUFFERS, actual rows have two decimals, and nodes have "Disabled" and "WAL Buffers Full".
inline constexpr Versions explain_finer_figures = since(18);

}  // namespace pgwisp::changes
