#pragma once

#include <malloc.h>

#include <cstddef>
#include <cstdint>

namespace pgwisp {

/// The process's resident memory, less code and other mapped files. 0 if it cannot be read.
std::int64_t resident_bytes();

/// Keeps the kernel from giving the process any more huge pages, whatever it was advised.
void refuse_huge_pages();

/// The room that a block from `malloc` takes; 0 for null.
inline std::size_t allocated_size(void* block) { return malloc_usable_size(block); }

}  // namespace pgwisp
