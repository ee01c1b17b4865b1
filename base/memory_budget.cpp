#include "base/memory_budget.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "base/memory_host.h"
#include "base/memory_ledger.h"
#include "base/sql_error.h"

namespace pgwisp {
namespace {

/// Smaller requests are granted, so that an error can always be sent. An arena's blocks soon reach this size.
constexpr std::size_t smallest_refused = 1 << 20;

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
  if (memory::count(size) && memory::host != nullptr) memory::host->note_growth(block, size);
  return block;
}

void free_charged(void* memory, std::size_t size) noexcept {
  std::free(memory);
  memory::discount(size);
}

void set_memory_limit(std::size_t bytes) { memory::set_budget(bytes); }

std::size_t charged_memory() { return static_cast<std::size_t>(std::max<std::int64_t>(memory::settle(), 0)); }

}  // namespace pgwisp
