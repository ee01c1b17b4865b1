#pragma once

#include <cstdint>
#include <thread>

namespace pgwisp::server {

class WorkerPool;

/// A thread that keeps resident memory near the budget. It has the allocator give back free memory: at once near the
/// budget, and otherwise when the server falls quiet, so that busy queries keep reusing theirs. What cannot be given
/// back it takes out of the budget, beyond an allowance. It sleeps while the count of memory in use stands still.
///
/// A process has one at most, made after the budget is set.
class MemoryWarden {
 public:
  explicit MemoryWarden(WorkerPool& workers);
  MemoryWarden(const MemoryWarden&) = delete;
  MemoryWarden& operator=(const MemoryWarden&) = delete;
  ~MemoryWarden() { stop(); }

  /// Call it before stopping the workers.
  void stop();

 private:
  void run();
  void look(bool is_quiet);
  void sweep();
  bool disown_heaps();

  WorkerPool& workers_;
  const std::int64_t budget_;
  /// By how much memory must move to be worth a look.
  const std::int64_t step_;
  /// How much memory may be resident and not in use, at no cost to the budget.
  const std::int64_t allowance_;
  std::int64_t withheld_ = 0;
  /// Resident memory after the last sweep, and when more was last withheld; each follows it downwards.
  std::int64_t swept_at_ = 0;
  std::int64_t withheld_at_ = 0;
  std::thread thread_;
};

}  // namespace pgwisp::server
