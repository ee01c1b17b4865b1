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

  std::ptrdiff_t read(std::span<char> space) override;
  std::ptrdiff_t write(std::string_view first, std::string_view second) override;

  bool has_hung_up() const { return watch_.has_hung_up(); }
  bool is_tcp() const { return !client_.address.empty(); }
  const Endpoint& client() const { return client_; }
  Endpoint server() const;

 private:
  FileDescriptor socket_;
  SocketWatch watch_;
  Endpoint client_;
  bool is_full_ = false;
};

}  // namespace pgwisp::server
