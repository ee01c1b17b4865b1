#include "server/process/worker_pool.h"

#include <sched.h>

#include <algorithm>

namespace pgwisp::server {
namespace {

std::size_t usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace

WorkerPool::WorkerPool(int threads) : max_threads_(threads > 0 ? threads : usable_cores()) {}

WorkerPool::~WorkerPool() {
  for (FiberScheduler& worker : workers_) worker.join();
}

void WorkerPool::spawn(std::function<void(Fiber&)> body) {
  const auto idlest = std::ranges::min_element(workers_, {}, &FiberScheduler::load);
  const bool wants_thread = workers_.size() < max_threads_ && (workers_.empty() || idlest->load() > 0);
  (wants_thread ? workers_.emplace_back() : *idlest).spawn(std::move(body));
}

bool WorkerPool::stop(Deadline deadline) {
  for (FiberScheduler& worker : workers_) worker.request_stop();
  while (std::ranges::any_of(workers_, &FiberScheduler::load)) {
    if (std::chrono::steady_clock::now() >= deadline) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  return true;
}

}  // namespace pgwisp::server
