#pragma once

#include <string>

#include "runtime/fiber_scheduler.h"
#include "server/connection/stream.h"

namespace pgwisp::server {

/// One end of a TCP connection. The address is empty for a Unix socket.
struct Endpoint {
  std::string address;
  int port = 0;
};

/// An accepted socket, watched on behalf of a fiber.
class SocketStream final : public Stream {
 public:
  SocketStream(Fiber& fiber, FileDescriptor socket);

  std::ptrdiff_t read(std::span<char> space) override { return socket_.read(space); }
  std::ptrdiff_t write(std::string_view first, std::string_view second) override {
    return socket_.write(first, second);
  }

  /// See `Socket`.
  bool has_hung_up() const { return socket_.has_hung_up(); }
  Deadline next_hang_up_check() const { return socket_.next_hang_up_check(); }
  bool is_tcp() const { return !client_.address.empty(); }
  const Endpoint& client() const { return client_; }
  Endpoint server() const;

 private:
  static_assert(closed == Socket::closed);

  Socket socket_;
  Endpoint client_;
};

}  // namespace pgwisp::server
