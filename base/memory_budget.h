#pragma once

#include <cstddef>

namespace pgwisp {

/// The largest value, as in PostgreSQL.
inline constexpr std::size_t max_value_size = (std::size_t{1} << 30) - 1;

/// Raises 54000 when a value of `size` bytes would be too large.
void check_value_size(std::size_t size);

/// Allocates 16-byte aligned memory that counts against the server's budget; past it, raises 53200.
void* allocate_charged(std::size_t size);
/// Frees memory from `allocate_charged`, on any thread; `size` is the size that was asked for.
void free_charged(void* memory, std::size_t size) noexcept;

void set_memory_limit(std::size_t bytes);
/// Bytes charged now: exact for the calling thread, and within 256 KiB for each other one.
std::size_t charged_memory();

}  // namespace pgwisp
