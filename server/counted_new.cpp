// Replaces `new` and `delete` in the server's program, so that every container and object counts against the budget.

#include <cstdlib>
#include <new>

#include "base/memory_ledger.h"
#include "runtime/process_memory.h"

namespace {

/// Nothing smaller is refused, however small the budget.
constexpr std::size_t smallest_refused = 4 << 20;

void* allocate(std::size_t size) noexcept {
  void* block = std::malloc(size);
  pgwisp::memory::count(pgwisp::allocated_size(block));
  return block;
}

void* allocate_or_throw(std::size_t size) {
  void* block = size >= smallest_refused && pgwisp::memory::is_ruinous(size) ? nullptr : allocate(size);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

/// The allocator is asked for the size, since not every `delete` is told it.
void release(void* block) noexcept {
  pgwisp::memory::discount(pgwisp::allocated_size(block));
  std::free(block);
}

}  // namespace

void* operator new(std::size_t size) { return allocate_or_throw(size); }
void* operator new[](std::size_t size) { return allocate_or_throw(size); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return allocate(size); }
void* operator new[](std::size_t size, const std::nothrow_t&) noexcept { return allocate(size); }
void operator delete(void* block) noexcept { release(block); }
void operator delete[](void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t) noexcept { release(block); }
void operator delete[](void* block, std::size_t) noexcept { release(block); }
void operator delete(void* block, const std::nothrow_t&) noexcept { release(block); }
void operator delete[](void* block, const std::nothrow_t&) noexcept { release(block); }
