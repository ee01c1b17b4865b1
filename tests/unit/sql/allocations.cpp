#include "tests/unit/sql/allocations.h"

#include <cstdlib>
#include <new>
#include <utility>

#include "base/sql_error.h"

namespace {

thread_local std::size_t calls = 0;
thread_local std::size_t until_failure = 0;

bool fails_now() { return until_failure > 0 && --until_failure == 0; }

}  // namespace

// The linker sends the project's calls of malloc and allocate_charged here.
extern "C" void* __real_malloc(std::size_t size);
extern "C" void* __wrap_malloc(std::size_t size) {
  ++calls;
  return __real_malloc(size);
}

extern "C" void* __real__ZN6pgwisp16allocate_chargedEm(std::size_t size);
extern "C" void* __wrap__ZN6pgwisp16allocate_chargedEm(std::size_t size) {
  if (fails_now()) throw pgwisp::SqlError(pgwisp::SqlState::out_of_memory, "out of memory");
  return __real__ZN6pgwisp16allocate_chargedEm(size);
}

[[gnu::noinline]] void* operator new(std::size_t size) {
  if (void* memory = fails_now() ? nullptr : std::malloc(size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return std::malloc(size); }
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace pgwisp::allocations {

std::size_t count() { return calls; }
void fail_nth(std::size_t n) { until_failure = n; }
bool stop_failing() { return std::exchange(until_failure, 0) == 0; }

}  // namespace pgwisp::allocations
