#include "base/fiber.h"

#include "base/fiber_scheduler.h"

namespace pgwisp {

Fiber::Fiber(FiberScheduler& scheduler, std::function<void(Fiber&)> body)
    : scheduler_(scheduler), context_(*this, [this, body = std::move(body)] { body(*this); }) {
  Timers timers{{Deadline::max(), this}};
  timer_ = timers.extract(timers.begin());
}

void Fiber::suspend_until(Deadline deadline) {
  if (interrupt_source_ != nullptr) deadline = std::min(deadline, interrupt_source_->next_deadline());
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
}

void Fiber::wake() noexcept {
  if (state_.exchange(State::woken) == State::suspended) scheduler_.make_ready(*this);
}

void Fiber::serve_interrupts() {
  share_thread();
  if (interrupt_source_ != nullptr) interrupt_source_->serve_interrupts();
}

void Fiber::share_thread() {
  const Deadline now = std::chrono::steady_clock::now();
  if (slice_end_ == Deadline()) slice_end_ = now + time_slice;
  if (now < slice_end_) return;
  scheduler_.yielded_.push(*this);
  context_.leave();
}

}  // namespace pgwisp
