#include "runtime/fiber_scheduler.h"

#include <utility>

#include "runtime/task_memory.h"

namespace pgwisp {
namespace {

thread_local constinit const FiberScheduler* thread_scheduler = nullptr;

}  // namespace

void FiberScheduler::Queue::push(Fiber& fiber) {
  fiber.next_in_queue_ = nullptr;
  (empty() ? first_ : last_->next_in_queue_) = &fiber;
  last_ = &fiber;
}

Fiber& FiberScheduler::Queue::pop() { return *std::exchange(first_, first_->next_in_queue_); }

void FiberScheduler::Queue::take_all(Queue& other) {
  if (other.empty()) return;
  (empty() ? first_ : last_->next_in_queue_) = std::exchange(other.first_, nullptr);
  last_ = other.last_;
}

FiberScheduler::FiberScheduler() : thread_([this] { run(); }) {}

FiberScheduler::~FiberScheduler() { join(); }

void FiberScheduler::spawn(std::function<void(Fiber&)> body) {
  std::list<Fiber> spawned;
  Fiber& fiber = spawned.emplace_back(*this, std::move(body));
  fiber.place_ = spawned.begin();
  ++load_;
  {
    const Hold hold(latch_);
    fibers_.splice(fibers_.end(), spawned);
  }
  make_ready(fiber);
}

void FiberScheduler::request_stop() {
  stopping_ = true;
  event_loop_.interrupt();
}

void FiberScheduler::join() {
  if (!thread_.joinable()) return;
  request_stop();
  thread_.join();
}

void FiberScheduler::run() {
  thread_scheduler = this;
  host_memory_on_this_thread();
  bool told_fibers = false;
  while (!told_fibers || load_ > 0) {
    collect_events();
    if (!told_fibers && stopping_) {
      told_fibers = true;
      const Hold hold(latch_);
      for (Fiber& fiber : fibers_) fiber.wake();
    }
    run_ready_fibers();
  }
}

void FiberScheduler::run_ready_fibers() {
  Queue round;
  round.take_all(ready_);
  // One long fiber at a time, so that a short one waits for one time slice however many there are.
  if (!yielded_.empty()) round.push(yielded_.pop());
  while (!round.empty()) {
    Fiber& fiber = round.pop();
    fiber.slice_end_ = Deadline();
    if (!fiber.context_.enter()) continue;
    --load_;
    std::list<Fiber> finished;
    const Hold hold(latch_);
    finished.splice(finished.end(), fibers_, fiber.place_);
  }
}

void FiberScheduler::collect_events() {
  const bool is_idle = ready_.empty() && yielded_.empty();
  const Deadline due = timers_.empty() ? Deadline::max() : timers_.begin()->first;
  if (is_idle ? event_loop_.wait_until(due) : event_loop_.poll()) {
    const Hold hold(latch_);
    ready_.take_all(woken_from_outside_);
  }
  if (timers_.empty()) return;
  const Deadline now = std::chrono::steady_clock::now();
  for (auto timer = timers_.begin(); timer != timers_.end() && timer->first <= now; ++timer) timer->second->wake();
}

void FiberScheduler::make_ready(Fiber& fiber) noexcept {
  if (thread_scheduler == this) return ready_.push(fiber);
  {
    const Hold hold(latch_);
    woken_from_outside_.push(fiber);
  }
  event_loop_.interrupt();
}

}  // namespace pgwisp
