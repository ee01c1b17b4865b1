#pragma once

#include <list>

#include "base/fiber_scheduler.h"

namespace pgwisp::server {

/// The threads that run connections, each started when it is first needed. It belongs to the main thread.
class WorkerPool {
 public:
  /// 0 is one thread for each core that the process may use.
  explicit WorkerPool(int threads);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  /// Starts a fiber on the thread that has the fewest.
  void spawn(std::function<void(Fiber&)> body);
  /// Tells the fibers to stop, and returns whether they all have by the deadline.
  bool stop(Deadline deadline);

 private:
  std::size_t max_threads_;
  std::list<FiberScheduler> workers_;
};

}  // namespace pgwisp::server
