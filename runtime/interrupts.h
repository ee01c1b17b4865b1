#pragma once

#include <cstdint>

#include "base/assertion.h"

namespace pgwisp {

class Task;

/// What a thread is running now. A fiber switch replaces it.
struct RunningTask {
  /// Null on a plain thread.
  Task* task = nullptr;
  /// Recursion below this address is refused; 0 until it is known.
  std::uintptr_t stack_limit = 0;
  int work_until_poll = 0;
};

extern thread_local constinit RunningTask running_task;

/// A bit for each rank of `Latch` that the thread holds. A release does not keep it.
extern thread_local constinit std::uint32_t held_latches;

/// Call wherever the task might give up its thread, whether or not it does so this time.
[[gnu::always_inline]] inline void assert_no_latch() {
  PGWISP_ASSERT(held_latches == 0, "nothing suspends under a latch");
}

void poll_interrupts();
void check_stack_limit(std::uintptr_t frame);

/// Call in every loop whose length the user decides; `work` is the number of row-sized steps since
/// the last call. It may raise a cancel or a timeout, or let other connections run: hold no latch.
inline void check_interrupts(int work = 1) {
  assert_no_latch();
  if ((running_task.work_until_poll -= work) < 0) [[unlikely]]
    poll_interrupts();
}

/// Call in every recursion whose depth the user decides; raises 54001 while there is stack to spare.
inline void check_stack_depth() {
  const auto frame = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  if (frame <= running_task.stack_limit - 1) [[unlikely]]
    check_stack_limit(frame);
}

}  // namespace pgwisp
