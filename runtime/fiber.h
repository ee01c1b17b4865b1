#pragma once

#include <atomic>
#include <list>
#include <map>

#include "runtime/fiber_context.h"
#include "runtime/task.h"

namespace pgwisp {

class FiberScheduler;

/// What can interrupt a fiber's work: cancels, timeouts, a lost client.
class InterruptSource {
 public:
  /// Throws if an interrupt is pending.
  virtual void serve_interrupts() = 0;
  /// When one falls due without a wake, or `Deadline::max()`.
  virtual Deadline next_deadline() const = 0;

 protected:
  ~InterruptSource() = default;
};

/// A task that shares its thread with others, and gives way when it waits or its time slice is spent.
/// `FiberScheduler::spawn` makes one. All but `wake` is for the fiber itself to call.
class Fiber final : public Task {
 public:
  static constexpr std::chrono::microseconds time_slice{1000};

  Fiber(FiberScheduler& scheduler, std::function<void(Fiber&)> body);

  void suspend_until(Deadline deadline) override;
  void wake() noexcept override;
  void serve_interrupts() override;
  void share_thread() noexcept override;
  void suspend_undisturbed(Deadline deadline) noexcept override;

  /// Null for none.
  void set_interrupt_source(InterruptSource* source) { interrupt_source_ = source; }
  /// Gives back the memory of past recursion. Call it near the top of the stack.
  void trim_stack() const { context_.stack().trim(); }
  FiberScheduler& scheduler() const { return scheduler_; }

 private:
  friend class FiberScheduler;
  using Timers = std::multimap<Deadline, Fiber*>;
  enum class State : unsigned char { running, suspended, woken };

  static constexpr int first_work_per_poll = 64;

  void schedule_poll(Deadline now) noexcept;

  FiberScheduler& scheduler_;
  FiberContext context_;
  std::atomic<State> state_{State::running};
  InterruptSource* interrupt_source_ = nullptr;
  /// Unset until the first `share_thread` of a turn, so that short turns never read the clock.
  Deadline slice_end_;
  Deadline last_poll_;
  int work_per_poll_ = first_work_per_poll;
  Fiber* next_in_queue_ = nullptr;
  std::list<Fiber>::iterator place_;
  /// Kept between timed waits, so that they do not allocate.
  Timers::node_type timer_;
};

}  // namespace pgwisp
