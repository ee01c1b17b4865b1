#pragma once

#include <thread>

#include "runtime/event_loop.h"
#include "runtime/fiber.h"
#include "runtime/latch.h"

namespace pgwisp {

/// A thread that runs fibers, and sleeps in its event loop for their sockets, deadlines and wakes.
class FiberScheduler {
 public:
  FiberScheduler();
  FiberScheduler(const FiberScheduler&) = delete;
  FiberScheduler& operator=(const FiberScheduler&) = delete;
  ~FiberScheduler();

  /// Starts a fiber, from any thread. `body` must not throw.
  void spawn(std::function<void(Fiber&)> body);
  /// The number of fibers that have not finished.
  std::size_t load() const { return load_; }
  /// For the sockets of its fibers.
  EventLoop& event_loop() { return event_loop_; }

  /// Wakes every fiber, to find `is_stopping` true. The thread ends with the last of them.
  void request_stop();
  bool is_stopping() const { return stopping_.load(std::memory_order_relaxed); }
  /// Stops and waits. Where fibers wake those of other schedulers, join them all before destroying any.
  void join();

 private:
  friend class Fiber;

  /// First in, first out, linked through the fibers.
  class Queue {
   public:
    bool empty() const { return first_ == nullptr; }
    void push(Fiber& fiber);
    Fiber& pop();
    void take_all(Queue& other);

   private:
    Fiber* first_ = nullptr;
    Fiber* last_ = nullptr;
  };

  void run();
  void run_ready_fibers();
  void collect_events();
  void make_ready(Fiber& fiber) noexcept;

  EventLoop event_loop_;
  std::atomic<std::size_t> load_{0};
  std::atomic<bool> stopping_{false};

  /// These belong to the scheduler's thread. Fibers that yielded go after those that have just become ready.
  Queue ready_;
  Queue yielded_;
  Fiber::Timers timers_;

  Latch<LatchRank::scheduler> latch_;
  std::list<Fiber> fibers_ PGWISP_GUARDED_BY(latch_);
  Queue woken_from_outside_ PGWISP_GUARDED_BY(latch_);

  std::thread thread_;
};

}  // namespace pgwisp
