#include "runtime/event_loop.h"

#include <poll.h>

#include <array>
#include <atomic>
#include <boost/asio/basic_stream_socket.hpp>
#include <boost/asio/bind_allocator.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <cstddef>
#include <utility>

namespace pgwisp {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using Executor = asio::io_context::executor_type;

constexpr std::chrono::milliseconds hang_up_check_interval{50};

/// Room for one of Asio's operations at a time. Asio is done with it before it calls the handler.
struct alignas(std::max_align_t) OperationSlot {
  std::array<std::byte, 192> bytes;
};

template <class Operation>
struct SlotAllocator {
  using value_type = Operation;

  explicit SlotAllocator(OperationSlot& room) : slot(&room) {}
  template <class Other>
  explicit(false) SlotAllocator(const SlotAllocator<Other>& other) : slot(other.slot) {}

  Operation* allocate(std::size_t) const {
    static_assert(sizeof(Operation) <= sizeof(OperationSlot));
    return reinterpret_cast<Operation*>(slot);
  }
  void deallocate(Operation*, std::size_t) const {}
  bool operator==(const SlotAllocator&) const = default;

  OperationSlot* slot;
};

template <class Handler>
auto placed_in(OperationSlot& slot, Handler handler) {
  return asio::bind_allocator(SlotAllocator<std::byte>(slot), std::move(handler));
}

}  // namespace

struct EventLoop::Implementation {
  OperationSlot interruption;
  std::atomic<bool> is_interruption_posted{false};
  bool was_interrupted = false;
  /// Other threads only post.
  asio::io_context io{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};
  asio::executor_work_guard<Executor> keep_running{io.get_executor()};
};

EventLoop::EventLoop() : self_(std::make_unique<Implementation>()) {}

EventLoop::~EventLoop() = default;

bool EventLoop::poll() {
  self_->io.poll();
  return std::exchange(self_->was_interrupted, false);
}

// An Asio timer would cost a system call each time that the earliest deadline moves, as it does with each statement.
bool EventLoop::wait_until(Deadline deadline) {
  if (deadline == Deadline::max()) {
    self_->io.run_one();
  } else if (self_->io.run_one_until(deadline) == 0) {
    return poll();  // with a deadline that had passed, it has not looked
  }
  return std::exchange(self_->was_interrupted, false);
}

void EventLoop::interrupt() noexcept {
  if (self_->is_interruption_posted.exchange(true)) return;
  asio::post(self_->io, placed_in(self_->interruption, [self = self_.get()] {
               self->was_interrupted = self->is_interruption_posted.exchange(false);
             }));
}

/// It waits for readiness and then reads, rather than leave a buffer with Asio, so that buffers can move and shrink
/// while a connection is idle. A round trip is one wait, one read, one write, and one call to arm the next wait.
class Socket::Implementation : public std::enable_shared_from_this<Implementation> {
 public:
  Implementation(asio::io_context& io, Task& task, int descriptor) : socket_(io), task_(&task) {
    if (const error_code error = enrol(descriptor)) {
      leave();
      throw boost::system::system_error(error, "could not watch a socket");
    }
  }

  /// Ends the waits, and leaves the descriptor open.
  void leave() noexcept {
    task_ = nullptr;
    error_code ignored;
    socket_.release(ignored);
  }

  std::ptrdiff_t read(std::span<char> space) {
    if (input_.is_ready) {
      error_code error;
      const std::size_t size = socket_.receive(asio::buffer(space.data(), space.size()), 0, error);
      if (error && error != asio::error::would_block) return closed;
      input_.is_ready = size == space.size();
      if (size > 0) return static_cast<std::ptrdiff_t>(size);
    }
    await_input();
    return 0;
  }

  std::ptrdiff_t write(std::string_view first, std::string_view second) {
    error_code error;
    const std::size_t size = second.empty()
                                 ? socket_.send(asio::buffer(first), 0, error)
                                 : socket_.send(std::array{asio::buffer(first), asio::buffer(second)}, 0, error);
    if (!error) return static_cast<std::ptrdiff_t>(size);
    if (error != asio::error::would_block) return closed;
    has_awaited_output_ = true;
    await(output_, AsioSocket::wait_write);
    return 0;
  }

  bool has_hung_up() {
    if (has_hung_up_) return true;
    if (!input_.is_ready) {
      await_input();
    } else if (const Deadline now = std::chrono::steady_clock::now(); now >= next_check_) {
      next_check_ = now + hang_up_check_interval;
      pollfd request{.fd = socket_.native_handle(), .events = POLLRDHUP};
      has_hung_up_ = ::poll(&request, 1, 0) > 0;
    }
    return has_hung_up_;
  }

  Deadline next_hang_up_check() const { return input_.is_ready ? next_check_ : Deadline::max(); }

 private:
  using AsioSocket = asio::basic_stream_socket<asio::generic::stream_protocol, Executor>;

  struct Direction {
    OperationSlot slot;
    bool is_ready = true;
    bool is_awaited = false;
  };

  error_code enrol(int descriptor) {
    error_code error;
    socket_.assign({AF_UNSPEC, 0}, descriptor, error);
    if (!error) socket_.non_blocking(true, error);
    return error;
  }

  void await_input() {
    if (input_.is_awaited) return;
    // Asio never stops watching for room to write, which would double the events of each later round trip.
    if (!output_.is_awaited && std::exchange(has_awaited_output_, false)) {
      error_code ignored;
      enrol(socket_.release(ignored));  // after a failure the wait ends at once, and the read fails
    }
    await(input_, AsioSocket::wait_read);
  }

  void await(Direction& direction, AsioSocket::wait_type event) {
    if (std::exchange(direction.is_awaited, true)) return;
    socket_.async_wait(event, placed_in(direction.slot, [self = shared_from_this(), &direction](const error_code&) {
                         direction.is_awaited = false;
                         direction.is_ready = true;
                         if (self->task_ != nullptr) self->task_->wake();
                       }));
  }

  AsioSocket socket_;
  Task* task_;
  Direction input_;
  Direction output_;
  bool has_awaited_output_ = false;
  bool has_hung_up_ = false;
  Deadline next_check_;
};

Socket::Socket(EventLoop& loop, Task& task, FileDescriptor descriptor)
    : descriptor_(std::move(descriptor)),
      self_(std::make_shared<Implementation>(loop.self_->io, task, descriptor_.get())) {}

Socket::~Socket() { self_->leave(); }

std::ptrdiff_t Socket::read(std::span<char> space) { return self_->read(space); }

std::ptrdiff_t Socket::write(std::string_view first, std::string_view second) { return self_->write(first, second); }

bool Socket::has_hung_up() const { return self_->has_hung_up(); }

Deadline Socket::next_hang_up_check() const { return self_->next_hang_up_check(); }

}  // namespace pgwisp
