#include "server/process/memory_warden.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>

#include "base/memory_ledger.h"
#include "base/memory_oversight.h"
#include "runtime/process_memory.h"
#include "runtime/time_slice.h"
#include "server/process/allocator.h"
#include "server/process/worker_pool.h"

namespace pgwisp::server {
namespace {

constexpr std::int64_t mebibyte = 1 << 20;
constexpr std::int64_t least_worth_sweeping = 8 * mebibyte;
constexpr std::chrono::milliseconds quiet_spell{200};
/// A server that is never quiet is swept this often.
constexpr std::chrono::seconds longest_unswept{5};
constexpr std::chrono::milliseconds patience_with_workers{200};
/// Faster than threads can touch new memory, in bytes for each microsecond.
constexpr std::int64_t fastest_growth = 16 << 10;
constexpr std::chrono::microseconds longest_pause{50'000};

/// What wakes the warden. Threads may ring it until the process ends, and nothing allocates under its mutex.
class WardenBell {
 public:
  void ring(std::int64_t in_use) noexcept {
    for (std::int64_t peak = peak_; peak < in_use && !peak_.compare_exchange_weak(peak, in_use);) continue;
    if (in_use > 0 && in_use < least_) least_ = in_use;
    if (in_use - least_ > credit_ && !is_silenced_) memory::hold_growth(true);
    if (has_rung_.exchange(true)) return;
    const std::lock_guard lock(mutex_);
    signal_.notify_one();
  }
  void silence() {
    const std::lock_guard lock(mutex_);
    is_silenced_ = true;
    memory::hold_growth(false);
    signal_.notify_one();
  }
  bool is_silenced() const { return is_silenced_; }

  /// Whether it has rung since the last call.
  bool await(Deadline deadline) {
    std::unique_lock lock(mutex_);
    signal_.wait_until(lock, deadline, [this] { return has_rung_ || is_silenced_; });
    return has_rung_.exchange(false);
  }
  void ignore_for(std::chrono::microseconds pause) {
    std::unique_lock lock(mutex_);
    signal_.wait_for(lock, pause, [this] { return is_silenced(); });
  }

  /// Lets the count rise by so much, from its lowest point from now on, before growth must wait for another look.
  void allow_growth(std::int64_t bytes) {
    least_ = memory::in_use();
    credit_ = bytes;
    memory::hold_growth(false);
  }

  /// The most that was in use since the last call.
  std::int64_t take_peak() {
    const std::int64_t in_use = memory::in_use();
    return std::max(peak_.exchange(in_use), in_use);
  }

 private:
  std::mutex mutex_;
  std::condition_variable signal_;
  std::atomic<bool> has_rung_{false};
  std::atomic<bool> is_silenced_{false};
  std::atomic<std::int64_t> peak_{0};
  std::atomic<std::int64_t> least_{0};
  std::atomic<std::int64_t> credit_{0};
};

WardenBell& warden_bell() {
  static auto* const immortal = new WardenBell;
  return *immortal;
}

}  // namespace

MemoryWarden::MemoryWarden(WorkerPool& workers)
    : workers_(workers),
      budget_(memory::whole_budget()),
      step_(std::clamp(budget_ / 64, mebibyte, 4 * mebibyte)),
      allowance_(std::max(budget_ / 7, 16 * mebibyte)) {
  if (!allocator::can_release()) return;
  warden_bell().allow_growth(budget_ / 2);  // made now, since the observer must not allocate
  thread_ = std::thread([this] { run(); });
  memory::set_observer([](std::int64_t in_use) noexcept { warden_bell().ring(in_use); }, step_);
}

void MemoryWarden::stop() {
  if (!thread_.joinable()) return;
  warden_bell().silence();
  thread_.join();
}

void MemoryWarden::run() {
  WardenBell& bell = warden_bell();
  Deadline quiet_at = Deadline::max();
  Deadline overdue_at = Deadline::max();
  while (true) {
    const bool has_moved = bell.await(quiet_at);
    if (bell.is_silenced()) return;
    const Deadline now = std::chrono::steady_clock::now();
    const bool is_quiet = !has_moved || now >= overdue_at;
    quiet_at = has_moved ? now + quiet_spell : Deadline::max();
    overdue_at = is_quiet ? Deadline::max() : std::min(overdue_at, now + longest_unswept);
    try {
      look(is_quiet);
    } catch (const std::exception&) {
      quiet_at = now + quiet_spell;  // a fiber could not be started, so it tries again
    }
    bell.allow_growth(std::max(budget_ - resident_bytes(), step_));
  }
}

void MemoryWarden::look(bool is_quiet) {
  const std::int64_t resident = resident_bytes();
  const std::int64_t headroom = budget_ - budget_ / 8 - resident;
  swept_at_ = std::min(swept_at_, resident);
  const bool is_pressing = headroom < 0 && resident >= swept_at_ + step_;
  // Huge pages make memory resident that the allocator does not know of, and so never gives back.
  if (is_pressing) refuse_huge_pages();
  if (withheld_ > 0 || ((is_quiet || is_pressing) && resident - memory::in_use() > least_worth_sweeping)) {
    sweep();
  } else if (headroom > 0) {
    warden_bell().ignore_for(std::min(std::chrono::microseconds(headroom / fastest_growth), longest_pause));
  }
}

void MemoryWarden::sweep() {
  warden_bell().take_peak();
  // First what earlier sweeps left unowned, since a thread with an empty heap would adopt that as it is.
  allocator::release_free_memory();
  const bool is_complete = disown_heaps();
  if (!is_complete) warden_bell().ring(0);
  allocator::disown_heap();
  allocator::release_free_memory();
  swept_at_ = resident_bytes();
  // What was freed during the sweep may have been missed by it.
  const std::int64_t unusable = swept_at_ - warden_bell().take_peak();
  const std::int64_t excess = std::clamp<std::int64_t>(unusable - allowance_, 0, budget_ / 4 * 3);
  // Deleting must make room, so more is withheld only when the process has grown.
  withheld_at_ = std::min(withheld_at_, swept_at_);
  if (excess > withheld_) {
    if (!is_complete || swept_at_ < withheld_at_ + step_) return;
    withheld_at_ = swept_at_;
  }
  withheld_ = excess;
  memory::withhold(withheld_);
}

/// False if a thread is too busy to do it in time.
bool MemoryWarden::disown_heaps() {
  struct Round {
    std::promise<void> ended;
    ~Round() { ended.set_value(); }
  };
  auto round = std::make_shared<Round>();
  const std::future<void> ended = round->ended.get_future();
  workers_.spawn_on_each([round = std::move(round)](Fiber&) {
    allocator::disown_heap();
    try {
      run_off_thread(allocator::disown_heap);
    } catch (const std::exception&) {
      return;  // a helper thread that cannot be started has no heap
    }
  });
  return ended.wait_for(patience_with_workers) == std::future_status::ready;
}

}  // namespace pgwisp::server
