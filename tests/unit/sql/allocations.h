#pragma once

#include <cstddef>

/// Watches the calling thread's allocations.
namespace pgwisp::allocations {

/// Calls of malloc so far, those of `new`, arenas and buffers included.
std::size_t count();

/// Makes the Nth allocation from now fail, counting from 1. Those of C libraries are not among them.
void fail_nth(std::size_t n);
/// Ends that, and says whether the allocation was reached.
bool stop_failing();

}  // namespace pgwisp::allocations
