#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "types/oid.h"

namespace pgwisp {

class Arena;

namespace oid {
inline constexpr Oid txid_snapshot = 2970;
inline constexpr Oid pg_snapshot = 5038;
}  // namespace oid

/// A value of either type. The running ids are in order, and lie from the first to before the end.
std::string_view pack_id_snapshot(Arena& arena, std::uint64_t first_running, std::uint64_t end,
                                  std::span<const std::uint64_t> running);

}  // namespace pgwisp
