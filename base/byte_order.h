#pragma once

#include <bit>
#include <concepts>
#include <cstring>

namespace pgwisp {

static_assert(std::endian::native == std::endian::little);

/// Reads a value at any alignment.
template <class T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

/// Writes a value at any alignment, and returns the address after it.
template <class T>
char* store(char* to, T value) {
  std::memcpy(to, &value, sizeof value);
  return to + sizeof value;
}

template <std::integral T>
constexpr T swap_bytes(T value) {
  if constexpr (sizeof(T) == 2) return static_cast<T>(__builtin_bswap16(value));
  if constexpr (sizeof(T) == 4) return static_cast<T>(__builtin_bswap32(value));
  if constexpr (sizeof(T) == 8) return static_cast<T>(__builtin_bswap64(value));
  return value;
}

template <std::integral T>
T load_big_endian(const void* from) {
  return swap_bytes(load<T>(from));
}

template <std::integral T>
char* store_big_endian(char* to, T value) {
  return store(to, swap_bytes(value));
}

}  // namespace pgwisp
