#pragma once

#include <cstddef>

namespace pgwisp::storage {

/// Look-ups are prefetched in groups of at most this many. Each step is taken for a whole group before the next,
/// so that the cache misses overlap.
inline constexpr std::size_t most_prefetched_keys = 32;

}  // namespace pgwisp::storage
