#pragma once

#include <cstdint>
#include <string_view>

namespace pgwisp {

class Collation;

/// Applies `hash` to ICU's sort key for the text, with its final zero byte. Equal texts have the same key.
std::uint64_t hash_sort_key(const Collation& collation, std::string_view text,
                            std::uint64_t (*hash)(std::string_view key, std::uint64_t seed), std::uint64_t seed);

}  // namespace pgwisp
