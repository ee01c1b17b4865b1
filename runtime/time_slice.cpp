#include "runtime/time_slice.h"

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>

#include "runtime/task.h"

namespace pgwisp {
namespace {

/// Runs one thread's calls in turn. It lasts, since libraries may keep something for each thread that they meet.
class HelperThread {
 public:
  HelperThread() : thread_([this] { serve(); }) {}
  HelperThread(const HelperThread&) = delete;
  HelperThread& operator=(const HelperThread&) = delete;
  ~HelperThread() {
    submit(nullptr);
    thread_.join();
  }

  void run(const std::function<void()>& call) {
    Job job{call, current_task()};
    submit(&job);
    while (!is_done(job)) job.task.suspend_undisturbed(Deadline::max());
    if (job.failure) std::rethrow_exception(job.failure);
  }

 private:
  struct Job {
    const std::function<void()>& call;
    Task& task;
    std::exception_ptr failure;
    bool is_done = false;
  };

  /// Null ends the thread.
  void submit(Job* job) {
    const std::lock_guard lock(mutex_);
    jobs_.push_back(job);
    has_jobs_.notify_one();
  }

  bool is_done(const Job& job) {
    const std::lock_guard lock(mutex_);
    return job.is_done;
  }

  void serve() {
    for (std::unique_lock lock(mutex_);; jobs_.pop_front()) {
      has_jobs_.wait(lock, [this] { return !jobs_.empty(); });
      Job* job = jobs_.front();
      if (job == nullptr) return;
      lock.unlock();
      try {
        job->call();
      } catch (...) {
        job->failure = std::current_exception();
      }
      lock.lock();
      job->is_done = true;
      job->task.wake();
    }
  }

  std::mutex mutex_;
  std::condition_variable has_jobs_;
  std::deque<Job*> jobs_;
  std::thread thread_;
};

}  // namespace

void offer_thread() noexcept { current_task().share_thread(); }

void run_off_thread(const std::function<void()>& call) {
  assert_no_latch();
  if (running_task.task == nullptr) return call();
  thread_local HelperThread helper;
  helper.run(call);
}

}  // namespace pgwisp
