#include "base/time_slice.h"

#include <atomic>
#include <exception>
#include <thread>

#include "base/task.h"

namespace pgwisp {

void offer_thread() noexcept { current_task().share_thread(); }

void run_off_thread(const std::function<void()>& call) {
  if (running_task.task == nullptr) return call();
  Task& task = *running_task.task;
  std::exception_ptr failure;
  std::atomic<bool> is_done{false};
  std::thread helper([&] {
    try {
      call();
    } catch (...) {
      failure = std::current_exception();
    }
    is_done.store(true, std::memory_order_release);
    task.wake();
  });
  while (!is_done.load(std::memory_order_acquire)) task.suspend_undisturbed(Deadline::max());
  helper.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace pgwisp
