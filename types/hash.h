#pragma once

#include <cstdint>
#include <string_view>

namespace pgwisp {

/// Spreads a word over all 64 bits.
constexpr std::uint64_t hash_word(std::uint64_t word) {
  const auto product = static_cast<unsigned __int128>(word ^ 0x2d358dccaa6c78a5) * 0x9e3779b97f4a7c15;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

constexpr std::uint64_t hash_combine(std::uint64_t so_far, std::uint64_t next) { return hash_word(so_far) + next; }

inline std::uint64_t hash_bytes(std::string_view bytes) { return std::hash<std::string_view>{}(bytes); }

}  // namespace pgwisp
