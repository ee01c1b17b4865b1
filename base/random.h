#pragma once

#include <cstdint>

namespace pgwisp {

/// 64 bits from the kernel's generator, fit for keys. It costs a system call.
std::uint64_t unpredictable_word();

}  // namespace pgwisp
