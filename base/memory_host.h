#pragma once

#include <cstddef>

namespace pgwisp::memory {

/// What allocating asks of whatever runs the program's tasks. Each is called on the allocating thread, perhaps inside
/// `new`. A program with no tasks, such as a client, has no host.
class Host {
 public:
  /// The running task has taken the count past the budget.
  virtual void note_overdraft() noexcept = 0;
  /// The thread's use has grown by a step, with this block.
  virtual void note_growth(void* block, std::size_t size) noexcept = 0;
  /// A long copy has reached a point where other tasks may run.
  virtual void pause_copying() noexcept = 0;

 protected:
  ~Host() = default;
};

/// The calling thread's host, or null.
extern thread_local constinit Host* host;

}  // namespace pgwisp::memory
