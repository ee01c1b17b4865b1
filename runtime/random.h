#pragma once

#include <cstdint>
#include <string>

namespace pgwisp {

/// From the kernel's generator, fit for keys. Each costs a system call.
std::string unpredictable_bytes(std::size_t size);
std::uint64_t unpredictable_word();

}  // namespace pgwisp
