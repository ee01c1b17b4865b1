#include "runtime/own_thread.h"

#include <exception>
#include <system_error>
#include <thread>

#include "base/memory_ledger.h"
#include "base/sql_error.h"
#include "runtime/interrupts.h"
#include "runtime/task.h"

namespace pgwisp {

void run_on_own_thread(const std::function<void(const std::atomic<bool>& must_stop)>& call) {
  assert_no_latch();
  Task& task = current_task();
  std::atomic<bool> must_stop = false;
  std::atomic<bool> is_done = false;
  std::exception_ptr failure;
  const auto work = [&] {
    try {
      call(must_stop);
    } catch (...) {
      failure = std::current_exception();
    }
    memory::settle();
    is_done = true;
    task.wake();
  };

  std::thread thread;
  try {
    thread = std::thread(work);
  } catch (const std::system_error& error) {
    throw SqlError(SqlState::insufficient_resources, "could not start a thread: {}", error.what());
  }
  std::exception_ptr interruption;
  try {
    while (!is_done) {
      task.suspend_until(Deadline::max());
      task.serve_interrupts();
    }
  } catch (...) {
    interruption = std::current_exception();
    must_stop = true;
  }
  while (!is_done) task.suspend_undisturbed(Deadline::max());
  thread.join();
  if (interruption || failure) std::rethrow_exception(interruption ? interruption : failure);
}

}  // namespace pgwisp
