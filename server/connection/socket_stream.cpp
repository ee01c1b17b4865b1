#include "server/connection/socket_stream.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <array>

namespace pgwisp::server {
namespace {

Endpoint endpoint_of(int socket, decltype(getpeername) get_name) {
  union {
    sockaddr any;
    sockaddr_in v4;
    sockaddr_in6 v6;
  } name{};
  socklen_t size = sizeof name;
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (get_name(socket, &name.any, &size) != 0) return {"unknown"};  // must not pass for a Unix socket
  if (name.any.sa_family == AF_INET) {
    return {inet_ntop(AF_INET, &name.v4.sin_addr, text.data(), text.size()), ntohs(name.v4.sin_port)};
  }
  if (name.any.sa_family == AF_INET6) {
    return {inet_ntop(AF_INET6, &name.v6.sin6_addr, text.data(), text.size()), ntohs(name.v6.sin6_port)};
  }
  return {};
}

}  // namespace

SocketStream::SocketStream(Fiber& fiber, FileDescriptor socket)
    : socket_(fiber.scheduler().event_loop(), fiber, std::move(socket)),
      client_(endpoint_of(socket_.descriptor(), getpeername)) {
  if (!is_tcp()) return;
  const int on = 1;
  setsockopt(socket_.descriptor(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  setsockopt(socket_.descriptor(), SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
}

Endpoint SocketStream::server() const { return endpoint_of(socket_.descriptor(), getsockname); }

}  // namespace pgwisp::server
