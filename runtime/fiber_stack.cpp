#include "runtime/fiber_stack.h"

#include <sanitizer/asan_interface.h>
#include <sys/mman.h>

#include <array>

#include "base/sql_error.h"
#include "runtime/latch.h"

namespace pgwisp {
namespace {

constexpr std::size_t guard_size = 256 << 10;
constexpr std::size_t untrimmed_size = 128 << 10;

Latch<LatchRank::leaf> pool_latch;
std::array<char*, 64> pool PGWISP_GUARDED_BY(pool_latch);
std::size_t pool_size PGWISP_GUARDED_BY(pool_latch) = 0;

char* take_pooled() {
  const Hold hold(pool_latch);
  return pool_size == 0 ? nullptr : pool[--pool_size];
}

bool add_to_pool(char* bottom) {
  const Hold hold(pool_latch);
  if (pool_size == pool.size()) return false;
  pool[pool_size++] = bottom;
  return true;
}

void unmap_stack(char* bottom) { munmap(bottom - guard_size, guard_size + FiberStack::size); }

char* map_stack() {
  void* region = mmap(nullptr, guard_size + FiberStack::size, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (region != MAP_FAILED) {
    char* bottom = static_cast<char*>(region) + guard_size;
    madvise(bottom, FiberStack::size, MADV_NOHUGEPAGE);  // or else an idle connection would hold 2 MiB
    if (mprotect(bottom, FiberStack::size, PROT_READ | PROT_WRITE) == 0) return bottom;
    unmap_stack(bottom);
  }
  throw SqlError(SqlState::out_of_memory, "out of memory").detail("A stack could not be mapped.");
}

}  // namespace

FiberStack::FiberStack() : bottom_(take_pooled()) {
  if (bottom_ == nullptr) bottom_ = map_stack();
}

FiberStack::~FiberStack() {
  // A fiber's outermost frame never returns, so its red zones are still marked.
  ASAN_UNPOISON_MEMORY_REGION(top() - untrimmed_size, untrimmed_size);
  trim();
  if (!add_to_pool(bottom_)) unmap_stack(bottom_);
}

void FiberStack::trim() const noexcept { madvise(bottom_, size - untrimmed_size, MADV_DONTNEED); }

}  // namespace pgwisp
