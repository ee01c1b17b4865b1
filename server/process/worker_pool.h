#pragma once

#include <list>

#include "runtime/fiber_scheduler.h"
#include "runtime/latch.h"

namespace pgwisp::server {

/// The threads that run connections, each started when it is first needed.
class WorkerPool {
 public:
  /// 0 is one thread for each core that the process may use; see `available_cores`.
  explicit WorkerPool(int threads);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  /// Starts a fiber on the thread that has the fewest.
  void spawn(std::function<void(Fiber&)> body);
  /// Starts one on every thread that is running.
  void spawn_on_each(const std::function<void(Fiber&)>& body);
  /// Tells the fibers to stop, and returns whether they all have by the deadline. Nothing may spawn from then on.
  bool stop(Deadline deadline);

 private:
  bool has_fibers();

  std::size_t max_threads_;
  Latch<LatchRank::first_use> latch_;
  std::list<FiberScheduler> workers_ PGWISP_GUARDED_BY(latch_);
};

}  // namespace pgwisp::server
