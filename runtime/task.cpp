#include "runtime/task.h"

#include <pthread.h>

#include <condition_variable>
#include <mutex>

#include "base/sql_error.h"
#include "runtime/interrupts.h"

namespace pgwisp {
namespace {

constexpr int work_between_polls = 1024;
constexpr std::size_t spare_stack = 1 << 20;

/// The task of a thread that runs no fiber.
class ThreadTask final : public Task {
 public:
  void suspend_until(Deadline deadline) override {
    assert_no_latch();
    std::unique_lock lock(mutex_);
    signal_.wait_until(lock, deadline, [this] { return woken_; });
    woken_ = false;
  }
  void wake() noexcept override {
    const std::lock_guard lock(mutex_);
    woken_ = true;
    signal_.notify_one();
  }
  void serve_interrupts() override { share_thread(); }
  void share_thread() noexcept override {
    assert_no_latch();
    running_task.work_until_poll = work_between_polls;
  }
  void suspend_undisturbed(Deadline deadline) noexcept override { suspend_until(deadline); }

 private:
  std::mutex mutex_;
  std::condition_variable signal_;
  bool woken_ = false;
};

std::uintptr_t thread_stack_limit() {
  pthread_attr_t attributes;
  void* lowest = nullptr;
  std::size_t size = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  return reinterpret_cast<std::uintptr_t>(lowest) + std::min(spare_stack, size / 2);
}

}  // namespace

thread_local constinit RunningTask running_task;
thread_local constinit std::uint32_t held_latches = 0;

Task& current_task() {
  if (running_task.task != nullptr) return *running_task.task;
  thread_local ThreadTask thread_task;
  return thread_task;
}

void sleep_until(Deadline deadline) {
  Task& task = current_task();
  task.serve_interrupts();
  while (std::chrono::steady_clock::now() < deadline) {
    task.suspend_until(deadline);
    task.serve_interrupts();
  }
}

void poll_interrupts() { current_task().serve_interrupts(); }

void check_stack_limit(std::uintptr_t frame) {
  if (running_task.stack_limit == 0) running_task.stack_limit = thread_stack_limit();
  if (frame < running_task.stack_limit) throw SqlError(SqlState::statement_too_complex, "stack depth limit exceeded");
}

}  // namespace pgwisp
