#pragma once

#include <mutex>
#include <thread>

#include "base/file_descriptor.h"
#include "runtime/fiber.h"

namespace pgwisp {

/// A thread that runs fibers, and sleeps in one `epoll_wait` for their sockets, deadlines and wakes.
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

  /// Wakes every fiber, to find `is_stopping` true. The thread ends with the last of them.
  void request_stop();
  bool is_stopping() const { return stopping_.load(std::memory_order_relaxed); }
  /// Stops and waits. Where fibers wake those of other schedulers, join them all before destroying any.
  void join();

 private:
  friend class Fiber;
  friend class SocketWatch;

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
  int milliseconds_to_wait() const;
  void make_ready(Fiber& fiber) noexcept;
  void ring() noexcept;

  FileDescriptor epoll_;
  FileDescriptor doorbell_;
  std::atomic<std::size_t> load_{0};
  std::atomic<bool> stopping_{false};

  /// These belong to the scheduler's thread. Fibers that yielded go after those that have just become ready.
  Queue ready_;
  Queue yielded_;
  Fiber::Timers timers_;

  std::mutex mutex_;
  std::list<Fiber> fibers_;
  Queue woken_from_outside_;

  std::thread thread_;
};

/// Wakes a fiber when its socket's state changes. It is edge-triggered, so a wait needs no system call of its own.
class SocketWatch {
 public:
  SocketWatch(Fiber& fiber, int socket);
  SocketWatch(const SocketWatch&) = delete;
  SocketWatch& operator=(const SocketWatch&) = delete;
  ~SocketWatch();

  /// Whether a read can find something, be it the end of the stream.
  bool is_readable() const { return readable_ || hung_up_; }
  /// Call after a read that did not fill its buffer.
  void mark_drained() { readable_ = false; }
  /// Whether the peer has stopped sending or is gone.
  bool has_hung_up() const { return hung_up_; }
  /// Whether room to write wakes the fiber too. On a Unix socket that happens at every read by the peer.
  void watch_output(bool wanted) noexcept;

 private:
  friend class FiberScheduler;

  bool control(int operation) noexcept;

  Fiber& fiber_;
  int socket_;
  bool readable_ = true;
  bool hung_up_ = false;
  bool watching_output_ = false;
};

}  // namespace pgwisp
