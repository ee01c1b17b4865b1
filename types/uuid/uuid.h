#pragma once

#include <string>

#include "base/arena.h"
#include "types/sql_value.h"

namespace pgwisp {

using Uuid = BytesOf<oid::uuid>;
inline constexpr std::size_t uuid_size = 16;

/// 32 digits, with a hyphen allowed after any four, in braces or not.
Uuid parse_uuid(Arena& arena, std::string_view text);
/// The first 16 bytes, with the version and variant bits of RFC 4122 set.
Uuid stamped_uuid(Arena& arena, std::string bytes, int version);
Uuid random_uuid(Arena& arena);

}  // namespace pgwisp
