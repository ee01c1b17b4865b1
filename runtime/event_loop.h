#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "base/file_descriptor.h"
#include "runtime/task.h"

namespace pgwisp {

/// One thread's Asio `io_context`, kept out of the headers. Its handlers only wake tasks, and run none.
class EventLoop {
 public:
  EventLoop();
  ~EventLoop();

  /// Handles all events that have come. Both return whether `interrupt` was among them.
  bool poll();
  /// Handles one event, or none if the deadline comes first.
  bool wait_until(Deadline deadline);
  /// Any thread may call it. It allocates nothing.
  void interrupt() noexcept;

 private:
  friend class Socket;
  struct Implementation;

  std::unique_ptr<Implementation> self_;
};

/// A connected stream socket, used by one task on its loop's thread. No call blocks or allocates. A read or a write
/// returns the bytes moved, or `closed`, or 0, after which the task is woken when it is worth calling again.
class Socket {
 public:
  static constexpr std::ptrdiff_t closed = -1;

  Socket(EventLoop& loop, Task& task, FileDescriptor descriptor);
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket();

  std::ptrdiff_t read(std::span<char> space);
  /// Sends some of `first`, which is not empty, and of `second` after it.
  std::ptrdiff_t write(std::string_view first, std::string_view second);

  /// Whether the peer has stopped sending or is gone. If not, the task is woken when that may have changed, or else
  /// should ask again at `next_hang_up_check`: nothing announces a hang-up behind input that is still unread.
  bool has_hung_up() const;
  Deadline next_hang_up_check() const;

  int descriptor() const { return descriptor_.get(); }

 private:
  class Implementation;

  FileDescriptor descriptor_;
  /// Shared with the handlers of its waits, which may run after the socket is gone.
  std::shared_ptr<Implementation> self_;
};

}  // namespace pgwisp
