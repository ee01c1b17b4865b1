#include "server/connection/socket_stream.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <array>

namespace pgwisp::server {
namespace {

constexpr int send_flags = MSG_DONTWAIT | MSG_NOSIGNAL;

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

ssize_t send_both(int socket, std::string_view first, std::string_view second) {
  if (second.empty()) return send(socket, first.data(), first.size(), send_flags);
  std::array<iovec, 2> parts{
      {{const_cast<char*>(first.data()), first.size()}, {const_cast<char*>(second.data()), second.size()}}};
  const msghdr message{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
  return sendmsg(socket, &message, send_flags);
}

}  // namespace

SocketStream::SocketStream(Fiber& fiber, FileDescriptor socket)
    : socket_(std::move(socket)), watch_(fiber, socket_.get()), client_(endpoint_of(socket_.get(), getpeername)) {
  if (!is_tcp()) return;
  const int on = 1;
  setsockopt(socket_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  setsockopt(socket_.get(), SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
}

Endpoint SocketStream::server() const { return endpoint_of(socket_.get(), getsockname); }

std::ptrdiff_t SocketStream::read(std::span<char> space) {
  if (!watch_.is_readable()) {
    watch_.watch_output(is_full_);
    return 0;
  }
  const ssize_t size = recv(socket_.get(), space.data(), space.size(), MSG_DONTWAIT);
  if (size < static_cast<ssize_t>(space.size())) watch_.mark_drained();
  if (size > 0) return size;
  return size < 0 && errno == EAGAIN ? 0 : closed;
}

std::ptrdiff_t SocketStream::write(std::string_view first, std::string_view second) {
  const ssize_t size = send_both(socket_.get(), first, second);
  is_full_ = size < 0 && errno == EAGAIN;
  if (!is_full_) return size;
  watch_.watch_output(true);
  return 0;
}

}  // namespace pgwisp::server
