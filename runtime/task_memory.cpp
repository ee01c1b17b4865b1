#include "runtime/task_memory.h"

#include <algorithm>

#include "base/memory_host.h"
#include "base/memory_ledger.h"
#include "base/memory_oversight.h"
#include "runtime/huge_pages.h"
#include "runtime/task.h"
#include "runtime/time_slice.h"

namespace pgwisp {
namespace {

/// Only ever compared, so the task may be gone.
thread_local constinit const Task* overdrawn_by = nullptr;

class TaskHost final : public memory::Host {
 public:
  void note_overdraft() noexcept override {
    overdrawn_by = running_task.task;
    running_task.work_until_poll = std::min(running_task.work_until_poll, 0);
  }
  void note_growth(void* block, std::size_t size) noexcept override { grow_in_huge_pages(block, size); }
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
