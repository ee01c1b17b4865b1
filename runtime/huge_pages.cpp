#include "runtime/huge_pages.h"

#include <sys/mman.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>

#include "base/memory_ledger.h"

namespace pgwisp {
namespace {

constexpr std::uintptr_t huge_page = 2 << 20;

constinit std::atomic<std::int64_t> smallest_heap = 32 << 20;

}  // namespace

void grow_in_huge_pages(void* block, std::size_t size) {
  constexpr std::size_t largest_node = 4 << 10;
  thread_local std::uintptr_t last_end = 0;
  if (size > largest_node || memory::in_use() < smallest_heap.load(std::memory_order_relaxed)) return;
  const std::uintptr_t begin = reinterpret_cast<std::uintptr_t>(block) & ~(huge_page - 1);
  const std::uintptr_t end = begin + 3 * huge_page;
  if (std::exchange(last_end, end) != end) madvise(reinterpret_cast<void*>(begin), end - begin, MADV_HUGEPAGE);
}

void expect_large_heap() { smallest_heap = 0; }

void ask_for_huge_pages(void* block, std::size_t size) {
  if (std::align(huge_page, huge_page, block, size) != nullptr) madvise(block, size - size % huge_page, MADV_HUGEPAGE);
}

}  // namespace pgwisp
