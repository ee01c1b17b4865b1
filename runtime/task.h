#pragma once

#include <chrono>

namespace pgwisp {

using Deadline = std::chrono::steady_clock::time_point;

/// A line of execution that can wait: a connection's fiber, or a plain thread in a test.
class Task {
 public:
  /// Blocks the task, which must be the running one, until `wake` or the deadline. It can return
  /// early, so wait in a loop that checks the condition and calls `serve_interrupts`.
  virtual void suspend_until(Deadline deadline) = 0;
  /// Ends the current or the next suspension. Any thread may call it while the task exists.
  virtual void wake() noexcept = 0;
  /// Raises a pending cancel, termination or timeout; yields if the task's time slice is spent.
  virtual void serve_interrupts() = 0;

  /// For work that cannot be interrupted. The first only yields, and the second sleeps through due timeouts.
  virtual void share_thread() noexcept = 0;
  virtual void suspend_undisturbed(Deadline deadline) noexcept = 0;

  /// For the layers above, where a call carries no context: see `catalog::ClassFunctions`.
  void* session_hook = nullptr;
  /// The same for `ControlledSources`.
  void* sources_hook = nullptr;

 protected:
  ~Task() = default;
};

Task& current_task();

/// Suspends the current task until the deadline, serving interrupts meanwhile.
void sleep_until(Deadline deadline);

}  // namespace pgwisp
