#include "runtime/fiber_scheduler.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "runtime/task_memory.h"

namespace pgwisp {
namespace {

thread_local constinit const FiberScheduler* thread_scheduler = nullptr;

void require(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), "could not set up event polling");
}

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

FiberScheduler::FiberScheduler()
    : epoll_(epoll_create1(EPOLL_CLOEXEC)), doorbell_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  require(epoll_.is_open() && doorbell_.is_open());
  epoll_event event{.events = EPOLLIN | EPOLLET};  // each write is an edge, so the counter is never read
  require(epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, doorbell_.get(), &event) == 0);
  thread_ = std::thread([this] { run(); });
}

FiberScheduler::~FiberScheduler() { join(); }

void FiberScheduler::spawn(std::function<void(Fiber&)> body) {
  std::list<Fiber> spawned;
  Fiber& fiber = spawned.emplace_back(*this, std::move(body));
  fiber.place_ = spawned.begin();
  ++load_;
  {
    const std::lock_guard lock(mutex_);
    fibers_.splice(fibers_.end(), spawned);
  }
  make_ready(fiber);
}

void FiberScheduler::request_stop() {
  stopping_ = true;
  ring();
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
      const std::lock_guard lock(mutex_);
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
    const std::lock_guard lock(mutex_);
    finished.splice(finished.end(), fibers_, fiber.place_);
  }
}

int FiberScheduler::milliseconds_to_wait() const {
  if (!ready_.empty() || !yielded_.empty()) return 0;
  if (timers_.empty()) return -1;
  const Deadline now = std::chrono::steady_clock::now();
  const Deadline due = std::clamp(timers_.begin()->first, now, now + std::chrono::hours(1));
  return static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(due - now).count());
}

void FiberScheduler::collect_events() {
  std::array<epoll_event, 128> events;
  const int count = epoll_wait(epoll_.get(), events.data(), events.size(), milliseconds_to_wait());
  for (int index = 0; index < count; ++index) {
    auto* watch = static_cast<SocketWatch*>(events[index].data.ptr);
    if (watch == nullptr) {
      const std::lock_guard lock(mutex_);
      ready_.take_all(woken_from_outside_);
      continue;
    }
    watch->readable_ |= (events[index].events & EPOLLIN) != 0;
    watch->hung_up_ |= (events[index].events & (EPOLLRDHUP | EPOLLHUP | EPOLLERR)) != 0;
    watch->fiber_.wake();
  }
  if (timers_.empty()) return;
  const Deadline now = std::chrono::steady_clock::now();
  for (auto timer = timers_.begin(); timer != timers_.end() && timer->first <= now; ++timer) timer->second->wake();
}

void FiberScheduler::make_ready(Fiber& fiber) noexcept {
  if (thread_scheduler == this) return ready_.push(fiber);
  std::unique_lock lock(mutex_);
  const bool is_first = woken_from_outside_.empty();
  woken_from_outside_.push(fiber);
  lock.unlock();
  if (is_first) ring();
}

void FiberScheduler::ring() noexcept { eventfd_write(doorbell_.get(), 1); }

SocketWatch::SocketWatch(Fiber& fiber, int socket) : fiber_(fiber), socket_(socket) { require(control(EPOLL_CTL_ADD)); }

SocketWatch::~SocketWatch() { control(EPOLL_CTL_DEL); }

void SocketWatch::watch_output(bool wanted) noexcept {
  if (std::exchange(watching_output_, wanted) != wanted) control(EPOLL_CTL_MOD);
}

bool SocketWatch::control(int operation) noexcept {
  epoll_event event{.events = EPOLLIN | EPOLLRDHUP | EPOLLET, .data = {.ptr = this}};
  if (watching_output_) event.events |= EPOLLOUT;
  return epoll_ctl(fiber_.scheduler().epoll_.get(), operation, socket_, &event) == 0;
}

}  // namespace pgwisp
