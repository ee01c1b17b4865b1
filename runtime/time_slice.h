#pragma once

#include <functional>

#include "runtime/interrupts.h"

/// Ways to let other connections run during work that cannot be cancelled. Hold no latch.
namespace pgwisp {

void offer_thread() noexcept;

/// As `check_interrupts`, but it raises nothing.
inline void share_thread(int work = 1) noexcept {
  assert_no_latch();
  if ((running_task.work_until_poll -= work) < 0) [[unlikely]]
    offer_thread();
}

/// Runs a long call that cannot yield, such as a library's, on another thread while this one serves its other
/// fibers. Its exception, if any, is rethrown here. The call must not use the session.
void run_off_thread(const std::function<void()>& call);

}  // namespace pgwisp
