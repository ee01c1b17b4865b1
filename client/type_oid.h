#pragma once

#include <cstdint>

/// The built-in types that the library converts.
namespace pgwisp::client::type_oid {

inline constexpr std::uint32_t inferred = 0;
inline constexpr std::uint32_t boolean = 16;
inline constexpr std::uint32_t bytea = 17;
inline constexpr std::uint32_t name = 19;
inline constexpr std::uint32_t int8 = 20;
inline constexpr std::uint32_t int2 = 21;
inline constexpr std::uint32_t int4 = 23;
inline constexpr std::uint32_t text = 25;
inline constexpr std::uint32_t oid = 26;
inline constexpr std::uint32_t json = 114;
inline constexpr std::uint32_t float4 = 700;
inline constexpr std::uint32_t float8 = 701;
inline constexpr std::uint32_t bpchar = 1042;
inline constexpr std::uint32_t varchar = 1043;
inline constexpr std::uint32_t timestamp = 1114;
inline constexpr std::uint32_t timestamptz = 1184;

/// The start of 2000, from which binary timestamps count, in microseconds since 1970.
inline constexpr std::int64_t timestamp_epoch = 946'684'800'000'000;

}  // namespace pgwisp::client::type_oid
