#pragma once

#include <functional>

#include "runtime/fiber_stack.h"
#include "runtime/interrupts.h"

namespace pgwisp {

/// A function on a stack of its own, and the switch to it and back. The switch carries along what belongs to a
/// line of execution though it lives in the thread: `running_task` and the exceptions in flight.
class FiberContext {
 public:
  /// `body` starts at the first `enter`, with `task` as the current task. It must not throw.
  FiberContext(Task& task, std::function<void()> body);
  FiberContext(const FiberContext&) = delete;
  FiberContext& operator=(const FiberContext&) = delete;

  /// Runs the body until it leaves or returns, always on the same thread. Returns whether it has returned.
  bool enter();
  /// From the body: goes back to the caller of `enter`.
  void leave();

  const FiberStack& stack() const { return stack_; }

 private:
  /// The layout of `__cxa_eh_globals` in the Itanium C++ ABI.
  struct ExceptionState {
    void* caught = nullptr;
    unsigned uncaught = 0;
  };
  /// What the sanitizers need to know to follow a switch.
  struct Annotations {
    const void* caller_bottom = nullptr;
    std::size_t caller_size = 0;
    void* caller_fiber = nullptr;
    void* own_fiber = nullptr;
  };

  void run() noexcept;
  void swap_thread_state();

  FiberStack stack_;
  std::function<void()> body_;
  /// The registers of whichever side is not running.
  void* other_side_;
  RunningTask running_task_;
  std::int64_t task_bytes_ = 0;
  ExceptionState exceptions_;
  Annotations annotations_;
  bool finished_ = false;
};

}  // namespace pgwisp
