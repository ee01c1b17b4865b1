#include "base/memory_budget.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "base/memory_ledger.h"
#include "base/sql_error.h"

namespace pgwisp {
namespace {

/// Smaller requests are granted, so that an error can always be sent. An arena's blocks soon reach this size.
constexpr std::size_t smallest_refused = 1 << 20;

/// Look-ups in much data mostly wait for page tables, so a large server asks for huge pages where its rows and nodes
/// grow; being advice, it does no harm to whatever else lies there. A query's large blocks get none: a huge page's
/// first touch can take milliseconds in a virtual machine, and a query may touch several in one time slice.
void advise_huge_pages(void* memory, std::size_t size) {
  constexpr std::uintptr_t huge_page = 2 << 20;
  constexpr std::int64_t smallest_heap = 32 << 20;
  constexpr std::size_t largest_node = 4 << 10;
  thread_local std::uintptr_t last_end = 0;
  if (size > largest_node) return;
  const std::uintptr_t begin = reinterpret_cast<std::uintptr_t>(memory) & ~(huge_page - 1);
  const std::uintptr_t end = begin + 3 * huge_page;
  if (memory::in_use() < smallest_heap || std::exchange(last_end, end) == end) return;
  madvise(reinterpret_cast<void*>(begin), end - begin, MADV_HUGEPAGE);
}

}  // namespace

void check_value_size(std::size_t size) {
  if (size > max_value_size) throw SqlError(SqlState::program_limit_exceeded, "requested length too large");
}

void* allocate_charged(std::size_t size) {
  if (size >= smallest_refused) memory::require_room(size);
  // Allocators align to 16 bytes only what is a multiple of that.
  void* block = std::malloc((size + 15) & ~std::size_t{15});
  if (block == nullptr)
    throw SqlError(SqlState::out_of_memory, "out of memory").detail("A request for {} bytes failed.", size);
  if (memory::count(size)) advise_huge_pages(block, size);
  return block;
}

void free_charged(void* memory, std::size_t size) noexcept {
  std::free(memory);
  memory::discount(size);
}

void set_memory_limit(std::size_t bytes) { memory::set_budget(bytes); }

std::size_t charged_memory() { return static_cast<std::size_t>(std::max<std::int64_t>(memory::settle(), 0)); }

}  // namespace pgwisp
