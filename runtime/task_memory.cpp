#include "runtime/task_memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/memory_host.h"
#include "base/memory_ledger.h"
#include "base/memory_oversight.h"
#include "runtime/task.h"
#include "runtime/time_slice.h"

namespace pgwisp {
namespace {

/// Only ever compared, so the task may be gone.
thread_local constinit const Task* overdrawn_by = nullptr;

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

class TaskHost final : public memory::Host {
 public:
  void note_overdraft() noexcept override {
    overdrawn_by = running_task.task;
    running_task.work_until_poll = std::min(running_task.work_until_poll, 0);
  }
  void note_growth(void* block, std::size_t size) noexcept override { advise_huge_pages(block, size); }
  void pause_copying() noexcept override { offer_thread(); }
};

constinit TaskHost task_host;

}  // namespace

void host_memory_on_this_thread() noexcept { memory::host = &task_host; }

void check_overdraft() {
  if (overdrawn_by == nullptr || overdrawn_by != running_task.task) return;
  overdrawn_by = nullptr;
  constexpr int most_pauses = 250;
  for (int pause = 0; pause < most_pauses && memory::is_growth_held(); ++pause)
    current_task().suspend_until(std::chrono::steady_clock::now() + std::chrono::milliseconds(1));
  memory::require_within_budget();
}

}  // namespace pgwisp
