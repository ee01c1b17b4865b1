#include "client/transport.h"

#include <fmt/core.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <map>
#include <memory>

#include "client/url.h"

namespace pgwisp::client {
namespace {

[[noreturn]] void fail_to_connect(const Url& url, const char* reason) {
  throw Error("08001", fmt::format("could not connect to {} port {}: {}", url.host, url.port, reason));
}

[[noreturn]] void fail_to_transfer(const char* reason) {
  throw Error("08006", fmt::format("the connection was lost: {}", reason));
}

FileDescriptor connect_unix(const Url& url) {
  const std::string path = fmt::format("{}/.s.PGSQL.{}", url.host, url.port);
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.size() >= sizeof address.sun_path) fail_to_connect(url, "the path is too long");
  path.copy(address.sun_path, path.size());
  FileDescriptor socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    fail_to_connect(url, std::strerror(errno));
  }
  return socket;
}

FileDescriptor connect_tcp(const Url& url) {
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  const int status = getaddrinfo(url.host.c_str(), std::to_string(url.port).c_str(), &hints, &found);
  if (status != 0) fail_to_connect(url, gai_strerror(status));
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
  int error = 0;
  for (const addrinfo* address = found; address != nullptr; address = address->ai_next) {
    FileDescriptor socket(::socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (socket.is_open() && connect(socket.get(), address->ai_addr, address->ai_addrlen) == 0) {
      const int on = 1;
      setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
      return socket;
    }
    error = errno;
  }
  fail_to_connect(url, std::strerror(error));
}

}  // namespace

Transport::Transport(const Url& url) : socket_(url.host.starts_with('/') ? connect_unix(url) : connect_tcp(url)) {}

void Transport::send() {
  for (std::string_view rest = output_.view(); !rest.empty();) {
    const ssize_t size = ::send(socket_.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
    if (size < 0 && (errno == EPIPE || errno == ECONNRESET)) break;  // the next read finds why, if the server said
    if (size < 0 && errno != EINTR) fail_to_transfer(std::strerror(errno));
    if (size > 0) rest.remove_prefix(static_cast<std::size_t>(size));
  }
  output_.clear();
}

void Transport::receive_more() {
  if (input_.next_body_size() > std::size_t{INT32_MAX}) throw Error("08P01", "the server sent an invalid length");
  const std::span<char> space = input_.free_space();
  const ssize_t size = recv(socket_.get(), space.data(), space.size(), 0);
  if (size == 0) fail_to_transfer("the server closed it");
  if (size < 0 && errno != EINTR) fail_to_transfer(std::strerror(errno));
  if (size > 0) input_.received(static_cast<std::size_t>(size));
}

void Transport::close() noexcept {
  constexpr std::string_view terminate("X\0\0\0\4", protocol::header_size);
  if (is_open()) ::send(socket_.get(), terminate.data(), terminate.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  socket_ = FileDescriptor();
}

ErrorResponse::ErrorResponse(std::string_view body) {
  std::map<char, std::string> fields;
  ByteReader reader(body);
  for (char code = reader.read<char>(); code != '\0'; code = reader.read<char>()) fields[code] = reader.read_string();
  error = Error(fields['C'], fields['M']);
  error.detail = fields['D'];
  error.hint = fields['H'];
  error.table = fields['t'];
  error.column = fields['c'];
  error.constraint = fields['n'];
  is_fatal = fields['V'] == "FATAL" || fields['V'] == "PANIC";
}

}  // namespace pgwisp::client
