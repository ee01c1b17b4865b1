#include "base/memory_budget.h"

#include <sys/mman.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <utility>

#include "base/sql_error.h"

namespace pgwisp {
namespace {

// Threads settle with the shared counter in steps, so that small allocations do not contend for it.
constexpr std::int64_t settlement_step = 256 << 10;

std::atomic<std::int64_t> charged{0};
std::atomic<std::int64_t> limit{std::numeric_limits<std::int64_t>::max()};
thread_local std::int64_t unsettled = 0;

std::int64_t settle() {
  const std::int64_t total = charged.fetch_add(unsettled, std::memory_order_relaxed) + unsettled;
  unsettled = 0;
  return total;
}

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
  if (charged.load(std::memory_order_relaxed) < smallest_heap || std::exchange(last_end, end) == end) return;
  madvise(reinterpret_cast<void*>(begin), end - begin, MADV_HUGEPAGE);
}

}  // namespace

void check_value_size(std::size_t size) {
  if (size > max_value_size) throw SqlError(SqlState::program_limit_exceeded, "requested length too large");
}

void* allocate_charged(std::size_t size) {
  unsettled += static_cast<std::int64_t>(size);
  const bool has_grown = unsettled >= settlement_step;
  const bool affordable = !has_grown || settle() <= limit.load(std::memory_order_relaxed);
  // Allocators align to 16 bytes only what is a multiple of that.
  void* memory = affordable ? std::malloc((size + 15) & ~std::size_t{15}) : nullptr;
  if (memory == nullptr) {
    unsettled -= static_cast<std::int64_t>(size);
    settle();
    throw SqlError(SqlState::out_of_memory, "out of memory").detail("A request for {} bytes failed.", size);
  }
  if (has_grown) advise_huge_pages(memory, size);
  return memory;
}

void free_charged(void* memory, std::size_t size) noexcept {
  std::free(memory);
  unsettled -= static_cast<std::int64_t>(size);
  if (unsettled < -settlement_step) settle();
}

void set_memory_limit(std::size_t bytes) { limit = static_cast<std::int64_t>(bytes); }

std::size_t charged_memory() { return static_cast<std::size_t>(std::max<std::int64_t>(settle(), 0)); }

}  // namespace pgwisp
