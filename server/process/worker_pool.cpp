#include "server/process/worker_pool.h"

#include <algorithm>

#include "runtime/available_resources.h"

namespace pgwisp::server {

WorkerPool::WorkerPool(int threads) : max_threads_(threads > 0 ? threads : available_cores()) {}

WorkerPool::~WorkerPool() {
  for (FiberScheduler& worker : workers_) worker.join();
}

void WorkerPool::spawn(std::function<void(Fiber&)> body) {
  const Hold hold(latch_);
  const auto idlest = std::ranges::min_element(workers_, {}, &FiberScheduler::load);
  const bool wants_thread = workers_.size() < max_threads_ && (workers_.empty() || idlest->load() > 0);
  (wants_thread ? workers_.emplace_back() : *idlest).spawn(std::move(body));
}

void WorkerPool::spawn_on_each(const std::function<void(Fiber&)>& body) {
  const Hold hold(latch_);
  for (FiberScheduler& worker : workers_) worker.spawn(body);
}

bool WorkerPool::has_fibers() {
  const Hold hold(latch_);
  return std::ranges::any_of(workers_, &FiberScheduler::load);
}

bool WorkerPool::stop(Deadline deadline) {
  {
    const Hold hold(latch_);
    for (FiberScheduler& worker : workers_) worker.request_stop();
  }
  while (has_fibers()) {
    if (std::chrono::steady_clock::now() >= deadline) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  return true;
}

}  // namespace pgwisp::server
