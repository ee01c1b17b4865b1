#include "runtime/fiber.h"

#include "runtime/fiber_scheduler.h"

namespace pgwisp {

Fiber::Fiber(FiberScheduler& scheduler, std::function<void(Fiber&)> body)
    : scheduler_(scheduler), context_(*this, [this, body = std::move(body)] { body(*this); }) {
  Timers timers{{Deadline::max(), this}};
  timer_ = timers.extract(timers.begin());
}

void Fiber::suspend_until(Deadline deadline) {
  if (interrupt_source_ != nullptr) deadline = std::min(deadline, interrupt_source_->next_deadline());
  suspend_undisturbed(deadline);
}

void Fiber::suspend_undisturbed(Deadline deadline) noexcept {
  assert_no_latch();
  State expected = State::running;
  if (!state_.compare_exchange_strong(expected, State::suspended)) {
    share_thread();  // a fiber that is woken again and again must not keep the thread
  } else if (deadline == Deadline::max()) {
    context_.leave();
  } else {
    timer_.key() = deadline;
    const auto timer = scheduler_.timers_.insert(std::move(timer_));
    context_.leave();
    timer_ = scheduler_.timers_.extract(timer);
  }
  state_.exchange(State::running);  // an exchange, to see all that the wakers wrote
  // What follows a wait may be other work, whose steps cost more.
  running_task.work_until_poll = work_per_poll_ = first_work_per_poll;
}

void Fiber::wake() noexcept {
  if (state_.exchange(State::woken) == State::suspended) scheduler_.make_ready(*this);
}

void Fiber::serve_interrupts() {
  share_thread();
  if (interrupt_source_ != nullptr) interrupt_source_->serve_interrupts();
}

/// A step of work takes from a nanosecond to a millisecond, so the number between polls follows the clock.
void Fiber::schedule_poll(Deadline now) noexcept {
  constexpr std::chrono::microseconds interval = time_slice / 8;
  constexpr int most_work_per_poll = 1024;
  if (slice_end_ != Deadline()) {
    const auto intervals = static_cast<int>((now - last_poll_) / interval);
    work_per_poll_ = intervals == 0 ? std::min(2 * work_per_poll_ + 1, most_work_per_poll) : work_per_poll_ / intervals;
  }
  running_task.work_until_poll = work_per_poll_;
}

void Fiber::share_thread() noexcept {
  assert_no_latch();
  const Deadline now = std::chrono::steady_clock::now();
  if (running_task.work_until_poll < 0) schedule_poll(now);
  last_poll_ = now;
  if (slice_end_ == Deadline()) slice_end_ = now + time_slice;
  if (now < slice_end_) return;
  scheduler_.yielded_.push(*this);
  context_.leave();
}

}  // namespace pgwisp
