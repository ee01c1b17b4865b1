#pragma once

#include <cstddef>
#include <cstdint>

/// The count of all memory in use, beside the server's budget. Counting never fails, so that commits, rollbacks and
/// destructors may allocate. A task that takes the count past the budget fails later, where it could be cancelled.
namespace pgwisp::memory {

/// Threads settle with the shared count in steps, so that small allocations do not contend for it.
inline constexpr std::int64_t settlement_step = 256 << 10;
extern thread_local constinit std::int64_t unsettled_bytes;
/// What the running task has allocated, less what it has freed. A fiber switch replaces it.
extern thread_local constinit std::int64_t task_bytes;

/// Returns the shared count.
std::int64_t settle() noexcept;
void settle_growth() noexcept;

/// True if the thread's use has grown by a step.
inline bool count(std::size_t bytes) noexcept {
  task_bytes += static_cast<std::int64_t>(bytes);
  if ((unsettled_bytes += static_cast<std::int64_t>(bytes)) < settlement_step) [[likely]]
    return false;
  settle_growth();
  return true;
}

inline void discount(std::size_t bytes) noexcept {
  task_bytes -= static_cast<std::int64_t>(bytes);
  if ((unsettled_bytes -= static_cast<std::int64_t>(bytes)) < -settlement_step) [[unlikely]]
    settle();
}

void set_budget(std::size_t bytes);
/// Within a step for each thread.
std::int64_t in_use() noexcept;

/// Raises 53200 unless so much more fits in the budget.
void require_room(std::size_t bytes);
/// The same for what outlasts its statement, which must leave an eighth of the budget free. So a server that is full
/// can still take connections, answer queries and delete.
void require_room_to_keep(std::size_t bytes = 0);
/// Raises 53200 if the count is past the budget.
void require_within_budget();
/// Whether memory should be freed at once rather than at leisure.
bool is_scarce() noexcept;
/// Whether one request is so large a part of the budget, and so far from fitting, that nothing may be granted it.
bool is_ruinous(std::size_t bytes) noexcept;

/// Tells how much more the running task holds than when the meter was made.
class Meter {
 public:
  std::size_t bytes() const noexcept { return task_bytes > start_ ? static_cast<std::size_t>(task_bytes - start_) : 0; }

 private:
  std::int64_t start_ = task_bytes;
};

/// Corrects the count while it lives: up for memory that a library takes unseen, down for pages that stay untouched.
class Correction {
 public:
  explicit Correction(std::int64_t bytes) noexcept : bytes_(bytes) { add(bytes); }
  Correction(const Correction&) = delete;
  Correction& operator=(const Correction&) = delete;
  ~Correction() { add(-bytes_); }

 private:
  static void add(std::int64_t bytes) noexcept {
    if (bytes > 0) {
      count(static_cast<std::size_t>(bytes));
    } else {
      discount(static_cast<std::size_t>(-bytes));
    }
  }

  std::int64_t bytes_;
};

}  // namespace pgwisp::memory
